//! Evaluates dice expressions and pool queries.

use std::sync::Arc;

use dashu_int::UBig;

use super::{EXPLOSION_LIMIT, EvaluationMode, Evaluator, Scope};
use crate::dice::{Distribution, FaceTest, Hand, KeepDropRule, Pool, PoolQuery};
use crate::expr::syntax::{Dice, Expr, Modifier, Op, PoolQueryKind, Sides};
use crate::expr::{EvalError, EvalResult, NumberFormat, Roll, Value};
use crate::source::OrderedMap;

/// A die with its per-die modifiers applied, and the modifiers that remain to be applied to the pool.
struct ModifiedDie {
    die: Distribution,
    explodes: bool,
    keep_drop_rules: Vec<KeepDropRule>,
    test: Option<FaceTest>,
}

fn to_dice_count(value: &Value) -> EvalResult<usize> {
    let count = value.to_integer()?;
    usize::try_from(count).map_err(|_| build_negative_count_error(count))
}

fn build_negative_count_error(count: i64) -> EvalError {
    EvalError::evaluation(
        format!("the number of dice must be at least 0, found {count}"),
        "clamp the number with `max(0, …)`",
    )
}

pub(super) fn build_pool_query(kind: PoolQueryKind, amount: &Value) -> EvalResult<PoolQuery> {
    Ok(match kind {
        PoolQueryKind::Size => PoolQuery::Size,
        PoolQueryKind::Count(comparison) => PoolQuery::Count(FaceTest(comparison, amount.to_integer()?)),
        PoolQueryKind::Highest => PoolQuery::Highest(to_dice_count(amount)?),
        PoolQueryKind::Lowest => PoolQuery::Lowest(to_dice_count(amount)?),
        PoolQueryKind::Sets => PoolQuery::Sets,
        PoolQueryKind::LargestSet => PoolQuery::LargestSet,
        PoolQueryKind::SetFace => PoolQuery::SetFace,
        PoolQueryKind::LongestRun => PoolQuery::LongestRun,
    })
}

impl Evaluator<'_> {
    pub(super) fn evaluate_dice(
        &mut self,
        dice: &Dice,
        args: &[Expr],
        scope: &mut Scope,
        mode: EvaluationMode,
    ) -> EvalResult<Roll> {
        self.evaluate_pool(dice, args, scope, mode, None)
    }

    /// `final_query` is a query with a fast path, which is evaluated instead of the total.
    fn evaluate_pool(
        &mut self,
        dice: &Dice,
        args: &[Expr],
        scope: &mut Scope,
        mode: EvaluationMode,
        final_query: Option<PoolQuery>,
    ) -> EvalResult<Roll> {
        let counts = self
            .evaluate_total(&args[0], scope)?
            .to_distribution()
            .map_err(|error| error.at(args[0].span))?;
        if counts.min_outcome() < 0 {
            return Err(build_negative_count_error(counts.min_outcome()).at(args[0].span));
        }
        let mut rolls = self.evaluate_totals(&args[1..], scope)?;
        let repeated = matches!(dice.sides, Sides::Repeated)
            .then(|| std::mem::replace(&mut rolls[0], Value::None.into()));
        self.flat_map_combinations(&rolls, |this, amounts| {
            let die = match (&dice.sides, &repeated) {
                (_, Some(roll)) => (*roll.to_distribution().map_err(|error| error.at(args[1].span))?).clone(),
                (Sides::Faces(faces), _) => {
                    this.budget.charge_storage(faces.len(), 1)?;
                    Distribution::from_faces(faces.iter().copied())
                }
                _ => match amounts[0].to_integer()? {
                    sides @ 1.. => Distribution::from_sides(sides, &this.budget)?,
                    sides => {
                        return Err(EvalError::evaluation(
                            format!("the number of sides must be at least 1, found {sides}"),
                            "the smallest is `d1`; for a die that shows 0, write `d{0}`",
                        ));
                    }
                },
            };
            let needs_individual_dice = final_query.is_some() || matches!(mode, EvaluationMode::Hands(_));
            let ModifiedDie { die, explodes, mut keep_drop_rules, mut test } =
                this.apply_modifiers(die, &dice.modifiers, &amounts[1..], needs_individual_dice)?;
            match final_query {
                Some(PoolQuery::Highest(kept_count)) => {
                    keep_drop_rules.push(KeepDropRule::KeepHighest(kept_count))
                }
                Some(PoolQuery::Lowest(kept_count)) => {
                    keep_drop_rules.push(KeepDropRule::KeepLowest(kept_count))
                }
                Some(PoolQuery::Count(query_test)) => test = Some(query_test),
                _ => {}
            }
            let pool = Pool {
                die: &die,
                explosions: explodes.then_some(EXPLOSION_LIMIT),
                keep_drop_rules: &keep_drop_rules,
            };
            match (mode, test) {
                (EvaluationMode::Hands(queries), None) => this.flat_map_outcomes(
                    &Roll::Integers(counts.clone(), NumberFormat::PLAIN),
                    |this, count| {
                        let mut hands = OrderedMap::<Roll, UBig>::default();
                        for (hand, weight) in
                            pool.enumerate_hands(to_dice_count(&count)?, queries, &this.budget)?
                        {
                            *hands.entry(Value::Hand(Arc::new(hand)).into()).or_default() += weight;
                        }
                        Roll::mix(hands, &this.budget)
                    },
                ),
                _ => Ok(Roll::from_distribution(
                    pool.compute_score(&counts, test, &this.budget)?,
                    NumberFormat::PLAIN,
                )),
            }
        })
    }

    fn apply_modifiers(
        &mut self,
        die: Distribution,
        modifiers: &[Modifier],
        amounts: &[Value],
        needs_individual_dice: bool,
    ) -> EvalResult<ModifiedDie> {
        let is_pool_modifier =
            |modifier: &Modifier| matches!(modifier, Modifier::KeepDrop(_) | Modifier::Count(_));
        let needs_individual_dice = needs_individual_dice || modifiers.iter().any(is_pool_modifier);
        let (mut modified, budget) =
            (ModifiedDie { die, explodes: false, keep_drop_rules: Vec::new(), test: None }, &self.budget);
        for (modifier, value) in modifiers.iter().zip(amounts) {
            let (die, amount) = (&modified.die, value.to_integer()?);
            if modified.explodes && !is_pool_modifier(modifier) {
                return Err(EvalError::evaluation(
                    "a per-die modifier after `!` is ambiguous: it could apply to each new die or to their total",
                    "put `!` last to modify each die, as in `3d6ro=1!kh2`, or write `!!` to modify the total",
                ));
            }
            self.is_capped |= matches!(modifier, Modifier::Explode | Modifier::Compound);
            match *modifier {
                Modifier::RerollOnce(comparison) => {
                    modified.die = die.reroll_once(FaceTest(comparison, amount), budget)?
                }
                Modifier::RerollAlways(comparison) => {
                    budget.charge_storage(die.outcome_count(), crate::dice::count_words(die.total()))?;
                    modified.die = die.reroll_always(FaceTest(comparison, amount)).ok_or_else(|| {
                        EvalError::evaluation(
                            format!(
                                "`rr` matches every face from {} to {}, so it would never stop",
                                die.min_outcome(),
                                die.max_outcome()
                            ),
                            "exclude at least one face from the comparison, or write `ro` to reroll once",
                        )
                    })?;
                }
                Modifier::AtLeast => modified.die = die.map(budget, |face| face.max(amount))?,
                Modifier::AtMost => modified.die = die.map(budget, |face| face.min(amount))?,
                Modifier::Explode if needs_individual_dice => modified.explodes = true,
                Modifier::Explode | Modifier::Compound => {
                    modified.die = die.explode(EXPLOSION_LIMIT, |face| face, budget)?
                }
                Modifier::KeepDrop(create_rule) => {
                    modified.keep_drop_rules.push(create_rule(to_dice_count(value)?))
                }
                Modifier::Count(comparison) => modified.test = Some(FaceTest(comparison, amount)),
            }
        }
        Ok(modified)
    }

    pub(super) fn evaluate_pool_query(
        &mut self,
        kind: PoolQueryKind,
        args: &[Expr],
        scope: &mut Scope,
    ) -> EvalResult<Roll> {
        let amount =
            args.get(1).map_or(Ok(Value::None.into()), |amount| self.evaluate_total(amount, scope))?;
        let pool_expr = if let Op::Memoize(_) = args[0].op { &args[0].args[0] } else { &args[0] };
        self.flat_map_outcomes(&amount, |this, amount| {
            let query = build_pool_query(kind, &amount)?;
            if let (Op::Dice(dice), PoolQueryKind::Highest | PoolQueryKind::Lowest | PoolQueryKind::Count(_)) = (&pool_expr.op, kind)
                && !dice.modifiers.iter().any(|modifier| matches!(modifier, Modifier::Count(_)))
            {
                return this.evaluate_pool(dice, &pool_expr.args, scope, EvaluationMode::Total, Some(query));
            }
            let hands = this.evaluate_expr(pool_expr, scope, EvaluationMode::Hands(Some(&[query])))?;
            this.flat_map_outcomes(&hands, |this, hand| {
                let result = match &hand {
                    Value::Hand(hand) => hand.answer_query(query),
                    Value::Number(..) => {
                        let help = match kind {
                            PoolQueryKind::Size | PoolQueryKind::Count(_) => "write one comparison with the pool on its left, as in `count(4d6 >= 5)`",
                            _ => "pass dice, as in `highest(3d6)`, or a variable that `let` binds to dice; for numbers, use `max` or `min`",
                        };
                        let message = format!("expected a pool of dice, found the number `{}`", hand.to_text());
                        return Err(EvalError::evaluation(message, help).at(pool_expr.span));
                    }
                    list => {
                        let items = list.to_items()?;
                        this.budget.charge_each(items.len(), 60)?;
                        match query {
                            PoolQuery::Size => items.len() as i64,
                            _ => Hand::from_faces(items.iter().map(Value::to_integer).collect::<EvalResult<_>>()?)?.answer_query(query),
                        }
                    }
                };
                Ok(Value::from(result).into())
            })
        })
    }
}
