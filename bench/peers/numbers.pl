% Generate and test, as the exercise is usually solved: every order, every tree, then its value.

tree([Number], Number).
tree(Numbers, [Op, Left, Right]) :-
    Lefts = [_|_], Rights = [_|_],
    append(Lefts, Rights, Numbers),
    member(Op, [+, -, *, /]),
    tree(Lefts, Left),
    tree(Rights, Right).

eval(Number, _, Number) :- integer(Number), !.
eval([Op, Left, Right], Variant, Value) :-
    eval(Left, Variant, A),
    eval(Right, Variant, B),
    apply(Op, Variant, A, B, Value).

apply(+, _, A, B, Value) :- Value is A + B.
apply(-, _, A, B, Value) :- Value is A - B.
apply(*, _, A, B, Value) :- Value is A * B.
apply(/, course, A, B, Value) :- B =\= 0, Value is A // B.
apply(/, classic, A, B, Value) :- B =\= 0, Value is A rdiv B.

solve(Variant, Numbers, Target, Tree) :-
    setof(Order, permutation(Numbers, Order), Orders),
    member(Order, Orders),
    tree(Order, Tree),
    eval(Tree, Variant, Target).

verdict(solve, Goal, Verdict) :- ( Goal -> Verdict = solved ; Verdict = unsolvable ).
verdict(count, Goal, Verdict) :- aggregate_all(count, Goal, N), format(atom(Verdict), "count ~w", [N]).

timed(Verb, Variant, Numbers, Target) :-
    verdict(count, solve(Variant, [1, 2], 3, _), _),  % loads the libraries
    Start is cputime,
    verdict(Verb, solve(Variant, Numbers, Target, _), Verdict),
    Seconds is cputime - Start,
    format("~6f ~w~n", [Seconds, Verdict]).
