//! Prints a row of `bench.tsv` for each job: ours and a peer or baseline, timed in turns.
//!
//! With job names as arguments it runs only those. `peer` prints vodozemac's `stream` times, for
//! the benchmarks of the other interfaces, and `fixtures FOLDER` writes their inputs. With `QUICK`
//! set, nothing makes 100,000 bonds.

mod agents;
mod documents;
mod fixtures;
mod grants;
mod inputs;
mod journeys;
mod messages;
mod olm;
mod sessions;
mod timing;

const JOBS: [(&str, fn()); 15] = [
    ("stream", messages::stream),
    ("stream-floor", messages::stream_floor),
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
    ("audit-commit", documents::audit_commit),
    ("negotiation", journeys::negotiation),
    ("task", journeys::task),
];

fn main() {
    let wanted: Vec<String> = std::env::args().skip(1).collect();
    if wanted == ["peer"] {
        return messages::peer_alone();
    }
    if let [command, folder] = &wanted[..]
        && command == "fixtures"
    {
        return fixtures::write(folder.as_ref());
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
