//! A generator of valid function bodies. A few names serve for all variables, so that they often shadow each other.

const NAMES: [&str; 5] = ["a", "b", "c", "d", "e"];

#[derive(Clone, Copy, PartialEq)]
enum Type {
    Number,
    /// A value that logs when it is dropped.
    Token,
}

#[derive(Clone, Copy)]
struct Variable {
    name: &'static str,
    ty: Type,
    /// Whether it has a value on every path.
    is_set: bool,
    /// How many blocks, and how many loops, enclose its declaration.
    blocks: usize,
    loops: usize,
}

/// What a `break` can leave.
#[derive(Clone, Copy, PartialEq)]
enum Target {
    Loop,
    LoopWithValue,
    Block,
}

struct Generator {
    state: u64,
    variables: Vec<Variable>,
    targets: Vec<Target>,
    blocks: usize,
    /// How many more statements there may be.
    budget: usize,
}

pub fn generate(seed: u64) -> String {
    let mut generator = Generator {
        state: seed,
        variables: Vec::new(),
        targets: Vec::new(),
        blocks: 0,
        budget: 28,
    };
    generator.declare("a", Type::Number);
    generator.declare("b", Type::Token);
    generator.block(&[], |_| "Some(())".to_owned())
}

impl Generator {
    /// SplitMix64.
    fn below(&mut self, bound: usize) -> usize {
        self.state = self.state.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let mixed = (self.state ^ (self.state >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let mixed = (mixed ^ (mixed >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
        ((mixed ^ (mixed >> 31)) % bound as u64) as usize
    }

    fn name(&mut self) -> &'static str {
        NAMES[self.below(NAMES.len())]
    }

    fn two_names(&mut self) -> [&'static str; 2] {
        let first = self.below(NAMES.len());
        [NAMES[first], NAMES[(first + 1 + self.below(NAMES.len() - 1)) % NAMES.len()]]
    }

    fn loops(&self) -> usize {
        self.targets.iter().filter(|&&it| it != Target::Block).count()
    }

    fn declare(&mut self, name: &'static str, ty: Type) {
        self.variables.push(Variable {
            name,
            ty,
            is_set: true,
            blocks: self.blocks,
            loops: self.loops(),
        });
    }

    /// The index of some variable that is not shadowed, and passes a test.
    fn pick(&mut self, test: impl Fn(&Variable) -> bool) -> Option<usize> {
        let all = &self.variables;
        let is_visible =
            |index: usize| all[index + 1..].iter().all(|it| it.name != all[index].name);
        let found: Vec<_> = (0..all.len()).filter(|&it| is_visible(it) && test(&all[it])).collect();
        (!found.is_empty()).then(|| found[self.below(found.len())])
    }

    fn number(&mut self) -> String {
        let Some(Variable { name, ty, .. }) =
            self.pick(|it| it.is_set).map(|it| self.variables[it])
        else {
            return "roll(9)".to_owned();
        };
        match (ty, self.below(6)) {
            (_, 0) => "roll(9)".to_owned(),
            (_, 1) => format!(r#"format!("{{{name}:?}}").len() as u32"#),
            (Type::Number, 2) => format!("(|| {name} % 7)()"),
            (Type::Number, 3) => {
                format!(r#"format!("{{:{name}$}}", 1, {name} = roll(4) as usize).len() as u32"#)
            }
            (Type::Number, _) => format!("({name} + 1) % 100"),
            (Type::Token, 2) => format!("look(&{name})"),
            (Type::Token, _) => format!("{name}.0"),
        }
    }

    /// A new token, or one that is moved out of a variable.
    fn token(&mut self) -> String {
        let loops = self.loops();
        let movable = self.pick(|it| it.is_set && it.ty == Type::Token && it.loops == loops);
        let Some(index) = movable.filter(|_| self.below(3) == 0) else {
            return "Token::new()".to_owned();
        };
        self.variables[index].is_set = false;
        self.variables[index].name.to_owned()
    }

    fn block(
        &mut self,
        bound: &[(&'static str, Type)],
        tail: impl FnOnce(&mut Self) -> String,
    ) -> String {
        let outer = self.variables.len();
        self.blocks += 1;
        bound.iter().for_each(|&(name, ty)| self.declare(name, ty));
        let mut text = String::from("{\n");
        for _ in 0..if self.blocks == 1 { 9 } else { 1 + self.below(4) } {
            text += &(self.statement() + "\n");
        }
        text += &tail(self);
        self.blocks -= 1;
        self.variables.truncate(outer);
        text + "}"
    }

    fn body(&mut self, bound: &[(&'static str, Type)]) -> String {
        self.block(bound, |_| String::new())
    }

    /// A loop or a labelled block.
    fn labelled(&mut self, target: Target, write: impl FnOnce(&mut Self) -> String) -> String {
        self.targets.push(target);
        let text = format!("'l{}: {}", self.targets.len() - 1, write(self));
        self.targets.pop();
        text
    }

    fn statement(&mut self) -> String {
        self.budget = self.budget.saturating_sub(1);
        let is_leaf = self.budget == 0 || self.blocks > 4;
        match self.below(if is_leaf { 8 } else { 13 }) {
            0..=3 => self.simple(),
            4..=6 => self.wait(),
            7 => self.jump(),
            8 | 9 => self.branch(),
            10 | 11 => self.repetition(),
            _ => self.value(),
        }
    }

    fn simple(&mut self) -> String {
        let ([name, other], number, blocks) = (self.two_names(), self.number(), self.blocks);
        match self.below(9) {
            0 => {
                self.declare(name, Type::Number);
                format!("let mut {name} = {number};")
            }
            1 | 2 => {
                let token = self.token();
                self.declare(name, Type::Token);
                format!("let mut {name} = {token};")
            }
            3 => {
                self.declare(name, Type::Token);
                self.declare(other, Type::Number);
                format!(
                    "let (mut {name}, _, mut {other}) = (Token::new(), Token::new(), {number});"
                )
            }
            4 => {
                self.declare(name, Type::Token);
                self.variables.last_mut().unwrap().is_set = false;
                format!("let mut {name}: Token;")
            }
            5 => format!("drop({});", self.token()),
            6 => format!("this.total += this.total % 3 + {number}; note(this.total);"),
            _ => match self.pick(|it| it.is_set || it.ty == Type::Token) {
                Some(index) => {
                    let variable = &mut self.variables[index];
                    variable.is_set |= variable.blocks == blocks;
                    let value = if variable.ty == Type::Token { "Token::new()" } else { &number };
                    format!("{} = {value};", variable.name)
                }
                None => format!("note({number});"),
            },
        }
    }

    fn wait(&mut self) -> String {
        let wait = match self.below(7) {
            0 | 1 => "wait!(0.0);".to_owned(),
            2 => "wait!(1.5);".to_owned(),
            3 => format!("wait!(Self::child(this, {}));", self.below(3)),
            4 => format!("wait_until!({{ resumed(); note({}); !coin() }});", self.number()),
            5 => "wait_for!(Ping);".to_owned(),
            _ => {
                let name = self.name();
                self.declare(name, Type::Number);
                format!("let Ping(mut {name}) = wait_for!(Ping);")
            }
        };
        format!("waiting(); {wait} resumed(); note({});", self.number())
    }

    fn jump(&mut self) -> String {
        let depth = self.below(self.targets.len() + 1);
        let is_innermost = depth + 1 == self.targets.len() && self.below(2) == 0;
        let label = if is_innermost { String::new() } else { format!("'l{depth}") };
        let jump = match (self.targets.get(depth).copied(), self.below(2)) {
            (None, 0) => return "maybe(5)?;".to_owned(),
            (None, _) => "return None".to_owned(),
            (Some(Target::Block), _) => format!("break 'l{depth}"),
            (Some(_), 0) => format!("continue {label}"),
            (Some(Target::Loop), _) => format!("break {label}"),
            (Some(Target::LoopWithValue), _) => format!("break {label} Token::new()"),
        };
        match self.below(3) {
            0 => format!("let Some(_) = maybe(3) else {{ {jump} }};"),
            1 => format!("if roll(3) == 0 {{ waiting(); wait!(0.0); resumed(); {jump}; }}"),
            _ => format!("if roll(3) == 0 {{ {jump}; }}"),
        }
    }

    fn branch(&mut self) -> String {
        let ([name, other], number) = (self.two_names(), self.number());
        match self.below(6) {
            0 => format!("if ({number}) % 2 == 0 {}", self.body(&[])),
            1 => format!(
                "if coin() {} else if coin() {} else {}",
                self.body(&[]),
                self.body(&[]),
                self.body(&[])
            ),
            2 => {
                let body = self.body(&[(name, Type::Number), (other, Type::Token)]);
                format!(
                    "if let Some(mut {name}) = maybe(3) && let mut {other} = Token::new() {body} else {}",
                    self.body(&[])
                )
            }
            3 => {
                let (first, second) =
                    (self.body(&[(name, Type::Token)]), self.body(&[(other, Type::Number)]));
                format!(
                    "match (roll(4), Token::new()) {{ (0 | 1, mut {name}) if coin() => {first}, (mut {other} @ ..3, _) => {second}, _ => note(0) }}"
                )
            }
            4 => self.labelled(Target::Block, |it| it.body(&[])),
            _ => self.body(&[]),
        }
    }

    fn repetition(&mut self) -> String {
        let (name, number, kind) = (self.name(), self.number(), self.below(7));
        let (head, ty) = match kind {
            0 => return self.labelled(Target::Loop, |it| format!("while coin() {}", it.body(&[]))),
            1 => {
                return self.labelled(Target::Loop, |it| {
                    format!("loop {{ if !coin() {{ break; }} {} }}", it.body(&[]))
                });
            }
            2 => (format!("while let Some(mut {name}) = coin().then(Token::new)"), Type::Token),
            3 => (format!("for mut {name} in 0..({number}) % 4"), Type::Number),
            4 => (format!("for mut {name} in 1..=roll(3)"), Type::Number),
            5 => (format!("for mut {name} in [{}, Token::new()]", self.token()), Type::Token),
            _ => (format!("for mut {name} in vec![{number}, 2]"), Type::Number),
        };
        self.labelled(Target::Loop, |it| format!("{head} {}", it.body(&[(name, ty)])))
    }

    /// A `let` whose value comes from code that may wait.
    fn value(&mut self) -> String {
        let name = self.name();
        let (value, ty) = match self.below(3) {
            0 => (
                format!(
                    "if coin() {} else {}",
                    self.block(&[], Self::token),
                    self.block(&[], Self::token)
                ),
                Type::Token,
            ),
            1 => (
                format!("match roll(2) {{ 0 => {}, _ => 7 }}", self.block(&[], Self::number)),
                Type::Number,
            ),
            _ => {
                let write = |it: &mut Self| {
                    format!("loop {{ if !coin() {{ break Token::new(); }} {} }}", it.body(&[]))
                };
                (self.labelled(Target::LoopWithValue, write), Type::Token)
            }
        };
        self.declare(name, ty);
        format!("let mut {name} = {value};")
    }
}
