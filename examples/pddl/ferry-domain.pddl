; A ferry carries one car at a time between ports. Each crossing has its own cost.
(define (domain ferry)
  (:requirements :typing :action-costs)
  (:types car port)
  (:predicates (ferry-at ?port - port) (at ?car - car ?port - port) (aboard ?car - car) (empty))
  (:functions (distance ?from ?to - port) (total-cost))

  (:action sail
    :parameters (?from ?to - port)
    :precondition (ferry-at ?from)
    :effect (and (not (ferry-at ?from)) (ferry-at ?to)
                 (increase (total-cost) (distance ?from ?to))))

  (:action board
    :parameters (?car - car ?port - port)
    :precondition (and (ferry-at ?port) (at ?car ?port) (empty))
    :effect (and (not (at ?car ?port)) (not (empty)) (aboard ?car) (increase (total-cost) 1)))

  (:action leave
    :parameters (?car - car ?port - port)
    :precondition (and (ferry-at ?port) (aboard ?car))
    :effect (and (not (aboard ?car)) (empty) (at ?car ?port) (increase (total-cost) 1))))
