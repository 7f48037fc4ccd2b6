//! Answers one step a line through the Rust API, for the tests in `ffi/interop`.

#[path = "../../core/tests/vectors/generated.rs"]
mod generated;
#[path = "../../core/tests/vectors/step.rs"]
mod step;

fn main() -> std::io::Result<()> {
    let mut host = step::Host::default();
    for line in std::io::stdin().lines() {
        println!("{}", host.run(&serde_json::from_str(&line?)?));
    }
    Ok(())
}
