//! Finds where a Life program of one's own goes wrong, from the grids that it printed.
