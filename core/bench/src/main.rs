//! Prints a row of `bench.tsv` for each job: ours and a peer or baseline, timed in turns.
//!
//! With job names as arguments it runs only those. `peer` prints vodozemac's `stream` times, for
//! the benchmarks of the other interfaces.

mod agents;
mod documents;
mod grants;
mod messages;
mod olm;
mod sessions;
mod timing;

const JOBS: [(&str, fn()); 11] = [
    ("stream", messages::stream),
    ("pingpong", messages::pingpong),
    ("durable", messages::durable),
    ("rekey", sessions::rekey),
    ("pairing", sessions::pairing),
    ("load", sessions::load),
    ("grant", grants::all),
    ("chain", documents::chain),
    ("consent", documents::consent),
    ("audit", documents::audit),
    ("artifact", messages::artifact),
];

fn main() {
    let wanted: Vec<String> = std::env::args().skip(1).collect();
    if wanted == ["peer"] {
        return messages::peer_alone();
    }
    for name in &wanted {
        assert!(JOBS.iter().any(|(job, _)| job == name), "there is no job named {name}");
    }
    for (name, job) in JOBS {
        if wanted.is_empty() || wanted.iter().any(|wanted| wanted == name) {
            job();
        }
    }
}
