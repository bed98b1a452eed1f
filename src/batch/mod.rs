//! Long runs that survive anything: job files, a journal of finished work, and shards.
//!
//! A folder's journal is the only truth. Tables, progress and what is left to do are all derived
//! from it, by any process at any time, and workers never change what another wrote.

pub mod audit;
mod certificates;
mod crew;
mod jobs;
mod ledger;
mod plan;
mod proofs;
mod results;
mod size;
pub mod slurm;
mod status;
mod store;
mod table_check;
mod tables;
mod task;
#[cfg(test)]
mod tests;
mod worker;

pub use certificates::{Interrupted, write_certificates};
pub use jobs::parse_jobs;
pub use plan::name_of;
pub use results::{Finding, read_results};
pub use status::Status;
pub use store::{Demand, Folder, Store};
pub use table_check::unsupported_tables;
pub use tables::write_tables;
pub use worker::{Event, Settings, Shard, Worker};
