//! The relay's program, as an operator runs it. `nodes` and `deployed` need `make test-relay`.
#![cfg(unix)]

mod deployed;
mod node;
mod nodes;
mod support;
