//! Valid bodies whose copies could be refused, or could give a warning that the body does not deserve.

#![deny(unused, non_snake_case, unfulfilled_lint_expectations)]

use std::sync::Arc;

use crate::*;

fn fatal() -> ! {
    panic!("this branch is not taken")
}

#[derive(Actor, Default)]
struct Tidy {
    transform: Transform,
    choice: Option<u32>,
}

#[behavior]
impl Tidy {
    #[sequence]
    fn allowed(this: &mut Live<Self>) {
        #[allow(non_snake_case)]
        let camelCase = 1;
        #[allow(unused_variables)]
        for turn in 0..1 {
            wait!(1.0);
            let in_a_loop = 0;
        }
        {
            #![allow(unused_variables)]
            wait!(1.0);
            let in_a_block = 0;
        }
        let word = String::from("done");
        log(this.world, &word);
        match this.choice {
            #[allow(unused_variables)]
            Some(choice) => {
                wait!(1.0);
                let in_an_arm = 0;
            }
            None => {}
        }
        #[expect(unused_variables)]
        let copied = 0;
        log(this.world, camelCase);
    }

    #[sequence]
    fn diverges(this: &mut Live<Self>) {
        let chosen = match this.choice {
            None => 7,
            Some(_) => {
                wait!(1.0);
                fatal()
            }
        };
        log(this.world, chosen);
    }

    #[sequence]
    fn macros(this: &mut Live<Self>) {
        let word = String::from("moved");
        log(this.world, word);
        for turn in 0..2 {
            wait!(1.0);
            let mut list =
                vec![if turn == 0 { continue } else { this.choice.map(|word| word + 1) }; 2];
            let is_big = std::matches!(list.pop(), Some(Some(word)) if word > 1);
            log(this.world, format!("{is_big}{}", "{word}"));
        }
    }

    #[sequence]
    fn wrapped_closure(this: &mut Live<Self>) {
        let double = Arc::new(|number: u32| number * 2);
        let word = String::from("twice");
        log(this.world, &word);
        if this.choice.is_none() {
            wait!(1.0);
        }
        log(this.world, double(4));
    }
}

fn log_of(start: fn(&mut Live<'_, Tidy>) -> SequenceId) -> String {
    let (mut game, tidy) = game_with::<Tidy>();
    start(&mut live(&mut game, tidy));
    frames(&mut game, 2, 1.0)
}

#[test]
fn lint_attributes_cover_the_code_after_a_wait() {
    assert_eq!(log_of(Tidy::allowed), "|done 1");
}

#[test]
fn a_branch_may_end_in_a_call_that_never_returns() {
    assert_eq!(log_of(Tidy::diverges), "7|");
}

#[test]
fn the_standard_macros_name_only_the_variables_that_they_use() {
    assert_eq!(log_of(Tidy::macros), "moved|false{word}");
}

#[test]
fn a_closure_can_be_kept_in_an_arc() {
    assert_eq!(log_of(Tidy::wrapped_closure), "twice 8|");
}
