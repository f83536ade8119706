//! Finding what is wrong with a map, and fixing it.
