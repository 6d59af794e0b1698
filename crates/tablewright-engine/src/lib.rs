//! Exact dice distributions and the formula language of Tablewright. This crate performs no I/O.
//!
//! Each module imports only from those above it.

pub mod dice;

pub mod source;

pub mod expr;
