{ star(R,C) : at(R,C,G) } = K :- stars(K), dim(N,_), G = 1..N.
:- stars(K), dim(N,_), R = 0..N-1, not { star(R,_) } = K.
:- stars(K), dim(N,_), C = 0..N-1, not { star(_,C) } = K.
:- star(R,C), star(R,C+1).
:- star(R,C), star(R+1,(C-1;C;C+1)).
#show.
