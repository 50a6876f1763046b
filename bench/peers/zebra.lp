% An item is (Category,Number). Each is in one house, and each house has one of each category.
1 { at(I,H) : house(H) } 1 :- item(I).
:- house(H), item((C,0)), not 1 { at((C,N),H) : item((C,N)) } 1.

#defined in/2. #defined not_in/2. #defined just_left/2. #defined left/2. #defined apart/3.
:- in(I,H), not at(I,H).
:- not_in(I,H), at(I,H).
:- just_left(A,B), at(A,H), not at(B,H+1).
:- left(A,B), at(A,H), at(B,G), H >= G.
:- apart(A,B,D), at(A,H), not at(B,H+D), not at(B,H-D).
