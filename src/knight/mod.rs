//! Not built yet.
pub mod bench {}
