% Yin-Yang. Colour every cell black or white, so that each colour is connected and no 2x2 block is
% all one colour.
%
% Facts:  gridsize(N), or size(Height,Width); given(Row,Column,black|white), counted from 0.
% Result: _drawcircle(Row,Column,black|white).
#defined gridsize/1. #defined size/2. #defined given/3.

size(N,N) :- gridsize(N).
colour(black;white).
cell((R,C)) :- size(H,W), R = 0..H-1, C = 0..W-1.
edge((R,C),(R,C+1)) :- cell((R,C)), cell((R,C+1)).
edge((R,C),(R+1,C)) :- cell((R,C)), cell((R+1,C)).
beside(P,Q) :- edge(P,Q).
beside(P,Q) :- edge(Q,P).

% Each cell has one colour, and the given ones keep theirs.
{ has(P,K) : colour(K) } = 1 :- cell(P).
:- given(R,C,K), not has((R,C),K).

% No 2x2 block is all one colour.
:- has((R,C),K), has((R,C+1),K), has((R+1,C),K), has((R+1,C+1),K).

% Each colour is reached from one root: its first given cell or, if it has none, its first cell.
rooted(K) :- given(_,_,K).
reached(P,K) :- rooted(K), P = #min { (R,C) : given(R,C,K) }.
seen(R*W+C+1,K) :- has((R,C),K), size(_,W), not rooted(K).
seen(I+1,K) :- seen(I,K), size(H,W), I < H*W.
reached((R,C),K) :- has((R,C),K), size(_,W), not rooted(K), not seen(R*W+C,K).
reached(Q,K) :- reached(P,K), beside(P,Q), has(Q,K).
:- has(P,K), not reached(P,K).

% The rest follows from those rules, and only speeds up the search.

% Paths that joined both diagonals of a checkerboard would cross.
:- has((R,C),K), has((R+1,C+1),K), has((R,C+1),L), has((R+1,C),L), K != L.

% The line between the colours has at most two ends on the border.
border((R,C),(R,C+1)) :- edge((R,C),(R,C+1)), size(H,_), R = (0;H-1).
border((R,C),(R+1,C)) :- edge((R,C),(R+1,C)), size(_,W), C = (0;W-1).
end(P,Q) :- border(P,Q), has(P,K), not has(Q,K).
:- #count { P,Q : end(P,Q) } > 2.

% That line passes through every block, even and odd ones in turn, which fixes its ends' parity.
parity((R,C),Q,(R-R/(H-1)+C-C/(W-1))\2) :- border((R,C),Q), size(H,W), H > 1, W > 1.
even_sides :- size(H,W), H\2 = 0, W\2 = 0.
:- even_sides, end(P,Q), parity(P,Q,1).
:- not even_sides, X = 0..1, #count { P,Q : end(P,Q), parity(P,Q,X) } > 1.

_drawcircle(R,C,K) :- has((R,C),K).
#show gridsize/1.
#show _drawcircle/3.
