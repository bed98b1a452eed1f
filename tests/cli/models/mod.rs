//! The 0/1 models: `export`, `import`, and the engines that use them.

mod engines;
mod export;
mod import;
