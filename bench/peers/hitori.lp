% Of the first two cells, one is clear, so the clear cells are reached from the first such.
{ shaded(R,C) } :- at(R,C,_).
:- at(R,C,N), at(R,D,N), C < D, not shaded(R,C), not shaded(R,D).
:- at(R,C,N), at(S,C,N), R < S, not shaded(R,C), not shaded(S,C).
:- shaded(R,C), shaded(R,C+1).
:- shaded(R,C), shaded(R+1,C).

reached(0,0) :- not shaded(0,0).
reached(0,1) :- shaded(0,0).
reached(R+I,C+J) :- reached(R,C), (I,J) = ((0,1);(0,-1);(1,0);(-1,0)), at(R+I,C+J,_), not shaded(R+I,C+J).
:- at(R,C,_), not shaded(R,C), not reached(R,C).
#show.
