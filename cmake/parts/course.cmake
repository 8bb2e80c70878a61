# What a teacher runs: taking in a class, tournaments, their results file and reports.
if(TARGET ty_runner)
  pkg_check_modules(COURSE QUIET IMPORTED_TARGET sqlite3>=3.35)
endif()
if(NOT TARGET ty_runner OR NOT COURSE_FOUND)
  ty_leave_out("tournaments" "outside bots and SQLite" tournament compare)
  return()
endif()

ty_sources(sources src/course)
ty_embed(styles ty_report_files "${PROJECT_SOURCE_DIR}/src/course/report" *.css *.js)
ty_part(course ${sources} "${styles}")
target_link_libraries(ty_course PUBLIC ty_runner PkgConfig::COURSE)
