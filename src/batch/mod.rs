//! Long runs that survive anything: job files, a journal of finished work, and shards.
//!
//! A folder's journal is the only truth. Tables, progress and what is left to do are all derived
//! from it, by any process at any time, and workers never change what another wrote.

mod crew;
mod jobs;
mod ledger;
mod plan;
mod results;
mod size;
mod status;
mod store;
mod tables;
mod task;
mod worker;

pub use jobs::read_jobs;
pub use results::{Finding, Results, read_results};
pub use status::Status;
pub use store::{Folder, Store};
pub use tables::write_tables;
pub use worker::{Event, Settings, Shard, Worker};
