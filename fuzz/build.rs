//! Compiles the generated table of the C ABI's types and calls.

fn main() {
    println!("cargo::rerun-if-changed=../ffi/table");
    println!("cargo::rerun-if-changed=../ffi/include");
    if std::env::var_os("CARGO_FEATURE_ABI").is_some() {
        let mut build = cc::Build::new();
        build.file("../ffi/table/table.c").include("../ffi/include").opt_level(0).compile("table");
    }
}
