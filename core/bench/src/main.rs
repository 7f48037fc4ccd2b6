//! Prints a row of `bench.tsv` for each job: ours and a peer or baseline, timed in turns.
//!
//! With job names as arguments it runs only those. `peer` prints vodozemac's `stream` times, for
//! the benchmarks of the other interfaces, and `fixtures FOLDER` writes their inputs. With `QUICK`
//! set, nothing makes 100,000 bonds.

mod agents;
mod documents;
mod grants;
mod messages;
mod olm;
mod sessions;
mod shared;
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
    ("audit-commit", shared::audit_commit),
    ("negotiation", shared::negotiation),
    ("task", shared::task),
];

fn main() {
    let wanted: Vec<String> = std::env::args().skip(1).collect();
    if wanted == ["peer"] {
        return messages::peer_alone();
    }
    if let [command, folder] = &wanted[..]
        && command == "fixtures"
    {
        return shared::fixtures(folder.as_ref());
    }
    for name in &wanted {
        assert!(JOBS.iter().any(|(job, _)| job == name), "there is no job named {name}");
    }
    for (name, job) in JOBS {
        let by_default = wanted.is_empty() && !(name == "load" && shared::is_quick());
        if by_default || wanted.iter().any(|wanted| wanted == name) {
            job();
        }
    }
}
