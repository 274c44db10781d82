//! Parses conditions and effects.

use indexmap::IndexMap;

use super::names::{Names, typed_list};
use super::schema::{Atom, Change, Condition, Effect, MAX_VARIABLES, Parameter, Term};
use super::tree::Node;
use crate::error::Error;

pub(super) const NUMERIC: &str = "numeric fluents other than action costs";

/// The declared names, and the variables that are bound at the current position.
pub(super) struct Scope<'a> {
    pub names: &'a mut Names,
    pub variables: Vec<String>,
}

impl Scope<'_> {
    /// Binds the variables of a parameter list.
    pub fn bind(&mut self, list: &Node) -> Result<Vec<Parameter>, Error> {
        let first = self.variables.len();
        let bind = |(node, types): (&Node, _)| {
            let (name, slot) = (node.word("a variable")?, self.variables.len());
            if !name.starts_with('?') {
                return Err(node
                    .place
                    .error(format!("expected a variable such as ?x, but found {name:?}")));
            } else if self.variables[first..].iter().any(|earlier| earlier == name) {
                return Err(node.place.error(format!("{name} appears twice in this list")));
            } else if slot == MAX_VARIABLES {
                return Err(node
                    .place
                    .error(format!("at most {MAX_VARIABLES} variables may be bound at once")));
            }
            self.variables.push(name.into());
            Ok(Parameter { slot, range: self.names.range(&types)? })
        };
        typed_list(list.list("a list of variables")?)?.into_iter().map(bind).collect()
    }

    fn term(&self, node: &Node) -> Result<Term, Error> {
        let name = node.word("an object or a variable")?;
        let term = match name.starts_with('?') {
            true => self.variables.iter().rposition(|bound| bound == name).map(Term::Variable),
            false => {
                self.names.objects.get_index_of(name).map(|object| Term::Object(object as u32))
            }
        };
        let kind = if name.starts_with('?') { "variable" } else { "object" };
        term.ok_or_else(|| node.place.error(format!("the {kind} {name:?} is not declared")))
    }

    fn application(
        &self,
        node: &Node,
        symbols: &IndexMap<String, usize>,
        kind: &str,
    ) -> Result<Atom, Error> {
        let (name, arguments) = node.form(&format!("a {kind}"))?;
        let Some((symbol, _, &arity)) = symbols.get_full(name) else {
            return Err(node.place.error(format!("the {kind} {name:?} is not declared")));
        };
        if arguments.len() != arity {
            return Err(node.wrong_count(name, arity, arguments.len()));
        }
        let terms =
            arguments.iter().map(|argument| self.term(argument)).collect::<Result<_, _>>()?;
        Ok(Atom { symbol: symbol as u32, terms })
    }

    pub fn atom(&self, node: &Node) -> Result<Atom, Error> {
        self.application(node, &self.names.predicates, "predicate")
    }

    pub fn function(&self, node: &Node) -> Result<Atom, Error> {
        self.application(node, &self.names.functions, "function")
    }

    /// Parses a condition. If `sign` is false, the result is its negation.
    pub fn condition(&mut self, node: &Node, sign: bool) -> Result<Condition, Error> {
        if node.list("a condition")?.is_empty() {
            return Ok(Condition::Junction {
                is_and: sign,
                parameters: Vec::new(),
                parts: Vec::new(),
            });
        }
        let (head, rest) = node.form("a condition")?;
        let junction =
            |is_and, parameters, parts| Ok(Condition::Junction { is_and, parameters, parts });
        let has_list = rest.iter().any(|item| item.as_word().is_none());
        match head {
            "and" | "or" => {
                let parts =
                    rest.iter().map(|part| self.condition(part, sign)).collect::<Result<_, _>>()?;
                junction((head == "and") == sign, Vec::new(), parts)
            }
            "not" => self.condition(&node.arguments::<1>()?[0], !sign),
            "imply" => {
                let [cause, result] = node.arguments()?;
                junction(
                    !sign,
                    Vec::new(),
                    vec![self.condition(cause, !sign)?, self.condition(result, sign)?],
                )
            }
            "forall" | "exists" => {
                let ([variables, body], outer) = (node.arguments()?, self.variables.len());
                let (parameters, body) = (self.bind(variables)?, self.condition(body, sign)?);
                self.variables.truncate(outer);
                junction((head == "forall") == sign, parameters, vec![body])
            }
            "=" if !has_list => {
                let [left, right] = node.arguments()?;
                Ok(Condition::Equal([self.term(left)?, self.term(right)?], sign))
            }
            "=" | "<" | ">" | "<=" | ">=" => Err(node.place.unsupported(NUMERIC)),
            "preference" if has_list => Err(node.place.unsupported("preferences")),
            _ => Ok(Condition::Atom(self.atom(node)?, sign)),
        }
    }

    /// Appends the changes of an effect that lies inside these quantifiers and conditions.
    pub fn effect(
        &mut self,
        node: &Node,
        (parameters, conditions): (&[Parameter], &[Condition]),
        effects: &mut Vec<Effect>,
    ) -> Result<(), Error> {
        if node.list("an effect")?.is_empty() {
            return Ok(());
        }
        let (head, rest) = node.form("an effect")?;
        let has_list = rest.iter().any(|item| item.as_word().is_none());
        let change = match head {
            "and" => {
                return rest
                    .iter()
                    .try_for_each(|part| self.effect(part, (parameters, conditions), effects));
            }
            "forall" => {
                let ([variables, body], outer) = (node.arguments()?, self.variables.len());
                let parameters = [parameters, &self.bind(variables)?].concat();
                self.effect(body, (&parameters, conditions), effects)?;
                self.variables.truncate(outer);
                return Ok(());
            }
            "when" => {
                let [condition, body] = node.arguments()?;
                let conditions = [conditions, &[self.condition(condition, true)?]].concat();
                return self.effect(body, (parameters, &conditions), effects);
            }
            "not" => Change::Set(self.atom(&node.arguments::<1>()?[0])?, false),
            "increase" if has_list => self.cost(node)?,
            "decrease" | "assign" | "scale-up" | "scale-down" if has_list => {
                return Err(node.place.unsupported(NUMERIC));
            }
            "oneof" | "probabilistic" if has_list => {
                return Err(node.place.unsupported("nondeterministic effects"));
            }
            _ => Change::Set(self.atom(node)?, true),
        };
        let condition = Condition::all(conditions.into());
        effects.push(Effect {
            parameters: parameters.into(),
            condition,
            change,
            place: node.place,
        });
        Ok(())
    }

    fn cost(&self, node: &Node) -> Result<Change, Error> {
        let [target, amount] = node.arguments()?;
        if !is_total_cost(target) {
            return Err(node.place.unsupported(NUMERIC));
        }
        match amount.form("a cost") {
            Ok(("+" | "-" | "*" | "/" | "total-cost", _)) => {
                Err(amount.place.unsupported("arithmetic expressions as costs"))
            }
            Ok(_) => Ok(Change::CostOf(self.function(amount)?)),
            Err(_) => Ok(Change::Cost(number(amount)?)),
        }
    }
}

pub(super) fn is_total_cost(node: &Node) -> bool {
    matches!(node.form(""), Ok(("total-cost", [])))
}

pub(super) fn number(node: &Node) -> Result<f64, Error> {
    let word = node.word("a number")?;
    let number = word.parse().ok().filter(|number: &f64| number.is_finite());
    number.ok_or_else(|| node.place.error(format!("expected a number, but found {word:?}")))
}
