//! What one seed puts people through: busy spells of a few scenes, and quiet seasons between them.

use std::fmt;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::time::Duration;

use fastrand::Rng;
use testkit::{DAY, HOUR, MINUTE, SECOND, START, now};

use super::actions;
use super::world::{Tally, World, chance};

const LIFETIME: Duration = DAY.saturating_mul(730);
const SPELLS: u32 = 5;

#[derive(Clone)]
pub struct Life {
    seed: u64,
    /// Each has a seed of its own, so the others stay much the same when one is left out.
    scenes: Vec<(Scene, u64)>,
}

#[derive(Clone, Copy)]
enum Scene {
    Action,
    Pause(Duration),
    /// Until this long after the start.
    Season(Duration),
    Reckoning,
    Evidence,
}

pub struct Failure {
    /// Which check failed, in the same words for every seed.
    pub fault: String,
    seed: u64,
    story: Vec<String>,
}

impl Life {
    pub fn plan(seed: u64) -> Self {
        let (mut random, mut scenes) = (Rng::with_seed(seed), Vec::new());
        for spell in 1..=SPELLS {
            for _ in 0..random.u8(5..12) {
                let longest = [SECOND, MINUTE, HOUR, 10 * HOUR, 2 * DAY, 8 * DAY];
                let pause = random.choice(longest).unwrap().mul_f64(random.f64());
                scenes.extend([Scene::Action, Scene::Pause(pause)]);
            }
            scenes.extend(
                chance(&mut random, if spell == 1 { 70 } else { 30 }).then_some(Scene::Reckoning),
            );
            scenes.push(Scene::Season(LIFETIME * spell / SPELLS));
        }
        scenes.extend([Scene::Reckoning, Scene::Evidence]);
        Self { seed, scenes: scenes.into_iter().map(|scene| (scene, random.u64(..))).collect() }
    }

    pub fn live(&self) -> Result<Tally, Failure> {
        let mut world = World::new(self.seed);
        let play = |(scene, seed): &(Scene, u64)| {
            world.random = Rng::with_seed(*seed);
            match *scene {
                Scene::Action => actions::take_one(&mut world),
                Scene::Pause(span) => world.pass(span),
                Scene::Season(end) => {
                    actions::put_clocks_right(&mut world);
                    world.pass((START + end).since(now()));
                }
                Scene::Reckoning => world.reckon(),
                Scene::Evidence => world.check_evidence(),
            }
        };
        let Err(panic) = catch_unwind(AssertUnwindSafe(|| self.scenes.iter().for_each(play)))
        else {
            return Ok(world.tally);
        };
        let text = panic.downcast_ref::<&str>().map(|text| text.to_string());
        let fault = text.or(panic.downcast_ref::<String>().cloned()).unwrap_or_default();
        Err(Failure { fault, seed: self.seed, story: world.story })
    }

    /// Leaves out every run of scenes without which the same check still fails.
    pub fn shortest(&self, mut failure: Failure) -> Failure {
        let mut life = self.clone();
        for length in [32, 16, 8, 4, 2, 1, 2, 1] {
            for end in (1..life.scenes.len() - 1).rev().step_by(length) {
                let mut shorter = life.clone();
                shorter.scenes.drain(end.saturating_sub(length)..end);
                if let Some(same) = shorter.live().err().filter(|it| it.fault == failure.fault) {
                    (life, failure) = (shorter, same);
                }
            }
        }
        failure
    }
}

impl fmt::Display for Failure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "HANDFAST_SEED={}: {}\n{}", self.seed, self.fault, self.story.join("\n"))
    }
}
