//! The relay's program, as an operator runs it. All but `node` need `make test-relay`.
#![cfg(unix)]

mod deployed;
#[cfg(target_os = "linux")]
mod disk;
mod node;
mod nodes;
mod support;
