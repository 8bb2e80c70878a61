ty_sources(sources src/formats)
ty_part(formats ${sources})
