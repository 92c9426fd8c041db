//! The kinds of row, and what each expects.

use std::hint::black_box;

use actor_core::prelude::*;

use crate::scene::{Subject, crowd, step, subjects};

/// The usual N.
pub const SIZE: usize = 1000;
/// How far a ratio may exceed the expected one. It leaves room for a logarithm and for cache misses, and is well short
/// of the 10 that a further factor of N brings.
const ALLOWANCE: f64 = 3.0;

pub type Routine = Box<dyn FnMut()>;

pub struct Row {
    pub name: String,
    pub size: usize,
    pub expected_ratio: f64,
    /// Makes the routine for a size. Only the routine is timed, and it is called many times.
    pub set_up: Box<dyn Fn(usize) -> Routine>,
}

impl Row {
    pub fn is_too_steep(&self, ratio: f64) -> bool {
        ratio > self.expected_ratio * ALLOWANCE
    }
}

#[derive(Default)]
pub struct Rows(Vec<Row>);

impl Rows {
    pub fn iter(&self) -> impl Iterator<Item = &Row> {
        self.0.iter()
    }

    /// A row in which N counts things that have nothing to do with the job.
    pub fn flat(&mut self, name: &str, set_up: impl Fn(usize) -> Routine + 'static) {
        self.0.push(Row {
            name: name.to_owned(),
            size: SIZE,
            expected_ratio: 1.0,
            set_up: Box::new(set_up),
        });
    }

    /// A row in which N is the size of the job.
    pub fn linear(&mut self, name: &str, size: usize, set_up: impl Fn(usize) -> Routine + 'static) {
        self.0.push(Row {
            name: name.to_owned(),
            size,
            expected_ratio: 10.0,
            set_up: Box::new(set_up),
        });
    }

    /// Two rows for a call that concerns one actor: on one subject in a crowd, and on each of N subjects.
    pub fn read<T: 'static>(&mut self, name: &str, read: fn(&World, &Subject) -> T) {
        self.per_subject(name, move |game, subjects| {
            for subject in subjects {
                black_box(read(game.world(), subject));
            }
        });
    }

    /// The same for a call that changes something. A frame follows, since it may pay for what the call put off.
    pub fn write(&mut self, name: &str, write: fn(&mut World, &mut Subject)) {
        self.per_subject(name, move |game, subjects| for_each_then_step(game, subjects, write));
    }

    /// The same for a call that must be undone before it can be made again. A frame follows each half.
    pub fn toggle(
        &mut self,
        name: &str,
        apply: fn(&mut World, &mut Subject),
        undo: fn(&mut World, &mut Subject),
    ) {
        self.per_subject(name, move |game, subjects| {
            for_each_then_step(game, subjects, apply);
            for_each_then_step(game, subjects, undo);
        });
    }

    /// Two rows for a call that goes through all its matches: with one subject in a crowd, and with N subjects.
    pub fn search(&mut self, name: &str, search: fn(&mut World) -> usize) {
        let run = move |game: &mut Game| assert!(black_box(search(game.world_mut())) > 0);
        self.flat(&format!("{name}, with few matches among N idle actors"), move |count| {
            repeat(crowd(count).0, run)
        });
        self.linear(&format!("{name}, with N matches"), SIZE, move |count| {
            repeat(subjects(count).0, run)
        });
    }

    /// A row for a call whose job does not depend on the actors at all.
    pub fn global(&mut self, name: &str, call: fn(&mut Game)) {
        self.flat(&format!("{name}, beside N idle actors"), move |count| {
            repeat(crowd(count).0, call)
        });
    }

    /// A row for a call whose job is the whole world.
    pub fn whole(&mut self, name: &str, call: fn(&mut Game)) {
        self.linear(&format!("{name}, of N actors"), SIZE, move |count| {
            repeat(crowd(count).0, call)
        });
    }

    fn per_subject(
        &mut self,
        name: &str,
        run: impl Fn(&mut Game, &mut [Subject]) + Copy + 'static,
    ) {
        let routine = move |(game, mut subjects): (Game, Vec<Subject>)| {
            repeat(game, move |game| run(game, &mut subjects))
        };
        self.flat(&format!("{name}, beside N idle actors"), move |count| routine(crowd(count)));
        self.linear(&format!("{name}, for each of N actors"), SIZE, move |count| {
            routine(subjects(count))
        });
    }
}

fn for_each_then_step(
    game: &mut Game,
    subjects: &mut [Subject],
    call: fn(&mut World, &mut Subject),
) {
    for subject in subjects {
        call(game.world_mut(), subject);
    }
    step(game);
}

pub fn repeat(mut game: Game, mut call: impl FnMut(&mut Game) + 'static) -> Routine {
    Box::new(move || call(black_box(&mut game)))
}

/// Times frames, once the game has had a few in which to settle.
pub fn frames(mut game: Game) -> Routine {
    for _ in 0..10 {
        step(&mut game);
    }
    repeat(game, step)
}
