% Only the candidates that no clue rules out are grounded, and each unit has each digit exactly once.
#defined at/3.
side(B) :- dim(N,_), B = 1..5, B*B = N.
box(R,C,R/B*B+C/B) :- dim(N,_), side(B), R = 0..N-1, C = 0..N-1.
digit(1..N) :- dim(N,_).
line(0..N-1) :- dim(N,_).
filled(R,C) :- at(R,C,_).
in_row(R,D) :- at(R,_,D).
in_column(C,D) :- at(_,C,D).
in_box(X,D) :- at(R,C,D), box(R,C,X).
may(R,C,X,D) :- box(R,C,X), not filled(R,C), digit(D), not in_row(R,D), not in_column(C,D), not in_box(X,D).

{ put(R,C,X,D) : may(R,C,X,D) } = 1 :- box(R,C,X), not filled(R,C).
:- line(R), digit(D), not in_row(R,D), not { put(R,_,_,D) } = 1.
:- line(C), digit(D), not in_column(C,D), not { put(_,C,_,D) } = 1.
:- line(X), digit(D), not in_box(X,D), not { put(_,_,X,D) } = 1.
#show.
