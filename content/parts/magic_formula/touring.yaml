# An all-season road tire, with a friction of about 1.
file: touring.tir
