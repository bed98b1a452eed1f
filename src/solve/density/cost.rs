//! Rough figures for equal armies, fitted to the table of `docs/density.md`. They choose what to
//! try, and prove nothing.
//!
//! The *room* of a bound is how far it lies above the best that its tile could prove.

use crate::solve::effort::EQUAL_SHARE;

/// Less room gains little, and needs ever more inequalities.
const LEAST_ROOM: f64 = 0.0005;
const MOST_ROOM: f64 = 0.04;
/// The trees shrink by a factor of e when the room grows by 1 / (`SHRINKAGE` side).
const SHRINKAGE: f64 = 22.0;

/// The least constant that the tile could prove. An odd tile proves less than its neighbours.
pub fn reach(side: usize) -> f64 {
    EQUAL_SHARE + [0.112, 0.134][side % 2] / side as f64
}

/// The CPU time of the trees.
pub fn seconds(side: usize, room: f64) -> f64 {
    let nodes_without_room = 20_000.0 * 1.57_f64.powi(side as i32 - 16);
    nodes_without_room * (-SHRINKAGE * side as f64 * room).exp() * node_seconds(side)
}

/// On a larger tile, finding the inequalities would take much longer than this.
pub fn largest_side(cpu_seconds: f64) -> usize {
    (25.0 + 2.0 * cpu_seconds.ln()).min(40.0) as usize
}

pub fn nodes_in(side: usize, cpu_seconds: f64) -> u64 {
    (cpu_seconds / node_seconds(side)) as u64
}

fn node_seconds(side: usize) -> f64 {
    2e-5 + 3e-8 * side.pow(3) as f64
}

/// The least room with which the trees take about this long.
pub fn room_for(side: usize, cpu_seconds: f64) -> f64 {
    let room = (seconds(side, 0.0) / cpu_seconds).ln() / (SHRINKAGE * side as f64);
    // The search for the inequalities takes time too.
    room.max(0.0015 / cpu_seconds).clamp(LEAST_ROOM, MOST_ROOM)
}
