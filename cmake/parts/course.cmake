# What a teacher runs: taking in a class, tournaments, their results file and reports.
if(TARGET ty_runner)
  ty_find(COURSE sqlite3>=3.35 yaml-0.1)
  if(TARGET carried::libcsv)
    set(CSV_LIBRARY carried::libcsv)
  else()
    find_library(CSV_LIBRARY csv) # it has no pkg-config file
  endif()
endif()
if(NOT TARGET ty_runner OR NOT COURSE_FOUND OR NOT CSV_LIBRARY)
  ty_leave_out("tournaments and exercises" "outside bots, SQLite, libyaml and libcsv" tournament compare exercise)
  return()
endif()

ty_sources(sources src/course)
ty_embed(styles ty_report_files "${PROJECT_SOURCE_DIR}/src/course/report" *.css *.js)
ty_embed(grader ty_gradescope_files "${PROJECT_SOURCE_DIR}/src/course/exercise/gradescope"
         *.py *.sh run_autograder)
ty_part(course ${sources} "${styles}" "${grader}")
target_link_libraries(ty_course PUBLIC ty_runner COURSE "${CSV_LIBRARY}")
