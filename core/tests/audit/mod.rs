//! The audit log: what agents write to it, and what a verifier catches.

mod agents;
mod logs;
