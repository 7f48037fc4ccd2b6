//! Each store on its real database. `make test-hosts` starts what they need.

mod agents;
#[cfg(all(unix, feature = "postgres"))]
mod postgres;
#[cfg(feature = "sqlite")]
mod python;
#[cfg(feature = "sqlite")]
mod sqlite;
