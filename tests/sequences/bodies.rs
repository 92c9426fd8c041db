//! What is kept across a wait, and the corners of Rust that a body may use. It must compile without a warning.

use std::cell::RefCell;
use std::rc::Rc;

use crate::*;

thread_local!(static EVENTS: RefCell<String> = RefCell::default());

fn event(text: impl std::fmt::Display) {
    EVENTS.with_borrow_mut(|events| *events += &format!("{text} "));
}

#[derive(Clone)]
struct Noisy(&'static str);

impl Drop for Noisy {
    fn drop(&mut self) {
        event(format_args!("-{}", self.0));
    }
}

fn touch(_: &Noisy) {}

const WAVES: &[u32] = &[3, 5];

#[derive(Actor, Clone, Default)]
struct Subject {
    transform: Transform,
    list: Vec<u32>,
}

/// Starts a sequence, and returns its events up to its end, with a bar for each step.
fn events_of(start: impl FnOnce(&mut Live<'_, Subject>) -> SequenceId) -> String {
    let (mut game, subject) = game_with::<Subject>();
    let id = start(&mut live(&mut game, subject));
    while game.world().is_sequence_running(id) {
        event("|");
        game.step(1.0).unwrap();
    }
    EVENTS.take().trim_end().to_owned()
}

#[behavior]
impl Subject {
    #[sequence]
    fn drops(this: &mut Live<Self>, kept: Noisy, _unnamed: Noisy, waits: bool) {
        let _guard = Noisy("guard");
        let mut replaced = Noisy("old");
        let shared = Rc::new(1);
        if waits {
            wait!(1.0);
        } else {
            event(&shared);
        }
        for _ in 0..1 {
            event("middle");
            wait!(1.0);
        }
        replaced = Noisy("new");
        touch(&kept);
        touch(&replaced);
    }

    #[sequence]
    fn skips(this: &mut Live<Self>, turns: u32) {
        let step: fn(u32) -> u32 = |turn| turn + 1;
        let _boxed = Box::new(Noisy("boxed")) as Box<dyn Send>;
        for _ in 0..turns {
            wait!(1.0);
        }
        event(step(turns));
    }

    #[sequence]
    fn holds(this: &mut Live<Self>) {
        let (first, second) = (Noisy("first"), Noisy("second"));
        wait!(1.0);
        touch(&second);
        touch(&first);
    }

    #[sequence]
    fn borrows(this: &mut Live<Self>, greeting: &str) -> Option<()> {
        event(greeting);
        let list = &mut this.list;
        list.push(4);
        if list.len() > 5 {
            wait!(1.0);
            return None;
        }
        list.push(6);
        if let Some(last) = this.list.last() {
            let last = *last;
            wait!(1.0);
            event(last);
        }
        let waves = &WAVES[1..];
        while let Some(item) = this.list.pop() {
            wait!(1.0);
            this.transform.position.x += this.list.len() as f32;
            event(item + waves.first()?);
        }
        Some(())
    }

    #[sequence]
    fn infers(this: &mut Live<Self>) {
        let mut names = Vec::new();
        let wrapped;
        let mut later = None;
        for index in 0..2 {
            wait!(1.0);
            names.push(format!("n{index}"));
            later = Some(index);
        }
        wrapped = u8::MAX;
        let size = if names[0].is_empty() {
            2_u8
        } else {
            wait!(1.0);
            1
        };
        event(format_args!("{} {later:?} {}", wrapped.wrapping_add(1), size_of_val(&size)));
    }

    #[sequence]
    fn closures(this: &mut Live<Self>, name: String) {
        let unrelated = name.clone();
        event(unrelated);
        for step in [1, 2] {
            let shifted = move |value: i32| value + step;
            wait!(1.0);
            event(shifted(10));
        }
    }

    #[sequence]
    fn skips_with_a_closure(this: &mut Live<Self>, waits: bool) {
        let double = |value: u32| value * 2;
        let _guard = Noisy("guard");
        if waits {
            wait!(1.0);
        }
        event(double(4));
    }

    #[sequence]
    fn macros(this: &mut Live<Self>, r#type: u32, (width, _): (usize, u8)) {
        #[derive(Clone)]
        struct Own(u32);
        fn double(value: u32) -> u32 {
            value * 2
        }
        let (own, found) = (Own(double(r#type)), Some(3));
        macro_rules! report {
            ($text:expr) => {
                event(format_args!("{}{}", $text, own.0))
            };
        }
        let value = Noisy("unrelated");
        drop(value);
        #[cfg(any())]
        let found = missing();
        loop {
            use std::fmt::Write;
            let own = "shadow";
            wait!(1.0);
            let mut text = String::new();
            write!(text, "{own:>width$}").unwrap();
            report!(text);
            event(format!("{}", if matches!(found, Some(value) if value > 2) { break } else { 0 }));
        }
        event(vec![r#type; 2].len());
    }
}

#[test]
fn a_local_is_dropped_at_the_first_wait_after_which_nothing_names_it() {
    let run =
        |waits| events_of(|this| Subject::drops(this, Noisy("kept"), Noisy("unnamed"), waits));
    assert_eq!(run(true), "-guard -unnamed | middle | -old -new -kept");
    assert_eq!(run(false), "1 middle -guard -unnamed | -old -new -kept");
}

#[test]
fn a_wait_that_is_skipped_drops_nothing() {
    assert_eq!(events_of(|this| Subject::skips(this, 0)), "1 -boxed");
    assert_eq!(events_of(|this| Subject::skips(this, 1)), "-boxed | 2");
    assert_eq!(events_of(|this| Subject::skips_with_a_closure(this, false)), "8 -guard");
}

#[test]
fn stopping_drops_the_kept_locals_in_reverse_order() {
    let events = events_of(|this| {
        let id = Subject::holds(this);
        this.world.stop_sequence(id);
        id
    });
    assert_eq!(events, "-second -first");
}

#[test]
fn a_borrow_may_reach_up_to_a_wait_and_past_one_that_it_never_meets() {
    assert_eq!(
        events_of(|this| Subject::borrows(this, &String::from("hello"))),
        "hello | 6 | 11 | 9"
    );
}

#[test]
fn types_are_inferred_across_waits() {
    assert_eq!(events_of(Subject::infers), "| | | 0 Some(1) 1");
}

#[test]
fn a_closure_can_be_kept() {
    assert_eq!(events_of(|this| Subject::closures(this, "name".into())), "name | 11 | 12");
}

#[test]
fn items_macros_and_format_strings_see_what_they_would_in_a_function() {
    assert_eq!(events_of(|this| Subject::macros(this, 4, (7, 0))), "-unrelated |  shadow8 2");
}

#[component]
#[derive(Clone)]
struct Repeater<T: Clone + std::fmt::Display>(T);

macro_rules! repeater {
    ($name:ident, $pause:expr, $between:expr) => {
        #[behavior]
        impl<T: Clone + std::fmt::Display> Repeater<T> {
            #[sequence]
            pub fn $name(this: &mut Live<Self>) {
                let value = this.0.clone();
                wait!($pause * 2.0);
                $between;
                event(value);
            }

            #[cfg(any())]
            #[sequence]
            fn removed(this: &mut Live<Self>) {
                wait_for!(Missing);
            }
        }
    };
}

repeater!(repeat, 0.5 + 0.5, wait!(1.0));

#[test]
fn a_generic_component_from_a_macro_has_sequences() {
    let events = events_of(|this| {
        let repeater = this.attach(Repeater('x')).unwrap();
        Repeater::repeat(&mut this.world.live(repeater).unwrap())
    });
    assert_eq!(events, "| | | x");
}
