//! One item for each page of the manual, whose documentation is that page's Rust samples.

include!(concat!(env!("OUT_DIR"), "/pages.rs"));
