//! Rectangles, the torus, holes and given queens, through the library.

mod certificates;
mod exhaustive;
mod random;
mod torus;
