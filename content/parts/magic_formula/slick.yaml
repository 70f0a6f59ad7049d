# A racing slick, with a friction of about 1.55.
file: slick.tir
