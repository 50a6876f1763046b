; Paganitzu. ?left and ?right are the cells whose stone or key shields Al after a move.
; The object `nothing` always blocks, and stands in on a side from which no snake looks.
(define (domain paganitzu)
  (:requirements :strips :typing :action-costs)
  (:types cell)
  (:predicates
    (at ?c - cell) (empty ?c - cell) (stone ?c - cell) (key ?c - cell) (taken ?c - cell)
    (blocks ?c - cell) (out)
    (can-step ?from ?to ?left ?right - cell)
    (can-leave ?from ?to ?left ?right - cell)
    (can-push ?from ?to ?far ?left ?right - cell))
  (:functions (total-cost) - number)

  (:action step
    :parameters (?from ?to ?left ?right - cell)
    :precondition (and (can-step ?from ?to ?left ?right) (at ?from) (empty ?to)
                       (blocks ?left) (blocks ?right))
    :effect (and (not (at ?from)) (at ?to) (increase (total-cost) 2)))

  (:action take
    :parameters (?from ?to ?left ?right - cell)
    :precondition (and (can-step ?from ?to ?left ?right) (at ?from) (key ?to)
                       (blocks ?left) (blocks ?right))
    :effect (and (not (at ?from)) (at ?to) (not (key ?to)) (not (blocks ?to)) (empty ?to)
                 (taken ?to) (increase (total-cost) 2)))

  (:action push
    :parameters (?from ?to ?far ?left ?right - cell)
    :precondition (and (can-push ?from ?to ?far ?left ?right) (at ?from) (stone ?to) (empty ?far)
                       (blocks ?left) (blocks ?right))
    :effect (and (not (at ?from)) (at ?to) (not (stone ?to)) (not (blocks ?to)) (empty ?to)
                 (stone ?far) (blocks ?far) (not (empty ?far)) (increase (total-cost) 4)))

  ; Al is nowhere afterwards, so every key must be taken first.
  (:action leave
    :parameters (?from ?to ?left ?right - cell)
    :precondition (and (can-leave ?from ?to ?left ?right) (at ?from) (blocks ?left) (blocks ?right))
    :effect (and (not (at ?from)) (out) (increase (total-cost) 2))))
