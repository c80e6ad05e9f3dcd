//! Pattern files and the library, through `info`, `convert` and `patterns`.
