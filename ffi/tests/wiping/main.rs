//! Looks for secrets in freed memory. It is here because an allocator needs `unsafe`, which the
//! core forbids even in its tests.

mod journeys;
mod results;
mod watcher;
