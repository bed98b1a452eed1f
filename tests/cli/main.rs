//! Tests that drive the real binary. They share one test program, which keeps linking quick.
#![allow(dead_code)]

mod boards;
mod knight;
mod models;
mod pictures;
mod solve;
mod support;
