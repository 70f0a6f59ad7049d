"""Components, their tables, and the systems that run over them."""
