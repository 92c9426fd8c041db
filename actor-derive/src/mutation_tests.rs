//! Feeds the macros damaged input. None may panic, and none may lose the user's item.

use proc_macro2::{Group, TokenStream, TokenTree};
use quote::quote;

use crate::marker::Marker;

/// A token fuzzer. Its state is that of a linear congruential generator, so every run is the same.
struct Mutator(u64);

impl Mutator {
    fn below(&mut self, bound: usize) -> usize {
        self.0 = self.0.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
        (self.0 >> 33) as usize % bound
    }

    /// Drops, repeats or replaces about one token in `rarity`.
    fn mutate(&mut self, tokens: TokenStream, rarity: usize) -> TokenStream {
        let replacements =
            quote!(r#type Self self this _ 'a 0 -1 1e99 "" "a..b" () [] {} , = < > & # ! :: impl);
        let replacements: Vec<TokenTree> = replacements.into_iter().collect();
        let mut mutated = TokenStream::new();
        for token in tokens {
            match (self.below(rarity * 3), token) {
                (0, _) => {}
                (1, token) => mutated.extend([token.clone(), token]),
                (2, _) => mutated.extend([replacements[self.below(replacements.len())].clone()]),
                (_, TokenTree::Group(group)) => {
                    let inside = self.mutate(group.stream(), rarity);
                    mutated.extend([TokenTree::from(Group::new(group.delimiter(), inside))]);
                }
                (_, token) => mutated.extend([token]),
            }
        }
        mutated
    }
}

const ROUNDS: usize = 1500;

#[test]
fn the_derives_survive_damaged_input() {
    let actor = quote! {
        #[actor(tags("a", "b.c"), tick_group = PostPhysics, tick_interval = 0.5, parallel, name = "S", crate = a::b)]
        #[actor(implements(Usable, Holds<T>), publishes(Moved))]
        #[message(crate = a)]
        pub struct Ship<T: Component, const N: usize> where T: Clone {
            transform: Transform,
            #[component([Gun; N])] #[disabled] guns: [Gun; N],
            #[component] #[wire(Gun = guns[0], T = cargo)] trigger: Trigger<T>,
            #[component] cargo: T,
            #[bundle(Hull::new())] #[wire(dyn Usable = cargo)] hull: Hull<T>,
            #[component] #[mount(hull.masts[0])] flag: Flag,
            #[find(tag = "goal", refresh)] #[listen(Moved)] goal: Handle<Self>,
            #[init(1.0)] speed: f32,
        }
    };
    let level = quote! {
        #[level(name = "bay", expects(Hero, Flag = "goal", tag = "exit"))]
        struct Bay<A: Actor, const N: usize> {
            #[mode] rules: Rules,
            #[tags("a", "b.c")] ships: [Spawn<A>; N],
            gulls: Vec<Gull>,
        }
    };
    let mut mutator = Mutator(1);
    let mut reported = 0;
    for _ in 0..ROUNDS {
        let input = mutator.mutate(actor.clone(), 80);
        if crate::actor::derive(input.clone()).to_string().contains("compile_error") {
            reported += 1;
        }
        crate::bundle::derive(input.clone());
        crate::marker::derive(Marker::Message, input);
        crate::component::derive_finds(mutator.mutate(actor.clone(), 80));
        crate::level::derive(mutator.mutate(level.clone(), 40));
    }
    assert!(reported > ROUNDS / 10, "the damage reaches the macro's own checks");
}

#[test]
fn the_attributes_survive_damaged_input_and_keep_the_item() {
    let options =
        quote!(requires(A, B<T>), after(C), excludes(D), unique, tick_off, tick_interval = 2);
    let component = quote!(
        struct Gun<T> {
            offset: Transform,
            #[cfg(a)]
            kept: T,
            #[find(refresh)]
            #[listen(Moved)]
            foe: Handle<T>,
        }
    );
    let behavior = quote! {
        impl<T: Clone> Gun<T> where T: Copy {
            fn tick(&mut self, a: &mut A, b: Option<&B<T>>, dt: f32) -> Option<()> { kept }
            #[cfg(a)]
            fn on_hit(this: &mut Live<Self>, hit: Hit) { this.list[this.index] += this.step; }
            fn answer_weight(&self, weight: &mut Weight, hand: &dyn Hand) {}
            fn end_play(self: &Self, #[cfg(a)] reason: EndReason) {}
            fn draw(&self, canvas: &mut Canvas, world: &World) {}
        }
    };
    let sequence = quote! {
        impl Gun {
            #[sequence]
            fn burst(this: &mut Live<Self>, (mut count, _): (u32, u8)) -> Option<()> {
                'outer: for shot in 0..count {
                    let Hit { other, .. } = wait_for!(Hit) else { continue 'outer };
                    let pause = match shot { 0 if count > 1 => { wait!(0.5); 1.0 } _ => break };
                    while let Some(next) = this.next(other) { wait_until!(next > pause); count -= 1; }
                }
                this.list[this.index] += format!("{count:shot$}").len();
            }
        }
    };
    let interface = quote! {
        pub trait Holds<T>: Send + Other where T: Copy {
            fn kept(&self, world: &str) -> &T;
            #[cfg(a)]
            fn take(this: &mut Live<Self>, (a, b): (u8, u8)) -> Option<T> { None }
            fn copy(&mut self) -> Self where Self: Sized;
        }
    };
    let mut mutator = Mutator(2);
    for _ in 0..ROUNDS {
        let component = mutator.mutate(component.clone(), 40);
        let behavior = mutator.mutate(behavior.clone(), 80);
        let options = mutator.mutate(options.clone(), 20);
        let component_output = crate::component::attribute(options, component.clone());
        let behavior_output = crate::behavior::attribute(TokenStream::new(), behavior.clone());
        crate::behavior::attribute(TokenStream::new(), mutator.mutate(sequence.clone(), 150));
        let interface = mutator.mutate(interface.clone(), 60);
        let interface_output = crate::interface::attribute(TokenStream::new(), interface.clone());
        for (input, output) in [
            (component, component_output),
            (behavior, behavior_output),
            (interface, interface_output),
        ] {
            let input = input.to_string();
            let output = output.to_string();
            assert!(output.contains("kept") || !input.contains("kept"), "{input}");
        }
    }
}
