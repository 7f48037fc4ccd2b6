//! Answers one step a line through the Rust API, for the tests in `ffi/interop`.

mod generated;
mod step;

fn main() -> std::io::Result<()> {
    let mut host = step::Host::default();
    for line in std::io::stdin().lines() {
        println!("{}", host.run(&serde_json::from_str(&line?)?));
    }
    Ok(())
}
