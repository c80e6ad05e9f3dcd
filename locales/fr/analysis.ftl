## What becomes of a pattern

pattern-summary = { $population } { $population ->
    [one] cellule
   *[other] cellules
} en { $groups } { $groups ->
    [one] groupe
   *[other] groupes séparés
} de cellules qui se touchent
final-objects = Objets : { $objects }.

kind-dies = À durée de vie limitée
kind-still-life = Stable
kind-oscillator = Oscillateur
kind-spaceship = Vaisseau
kind-becomes-still = Presque stable
kind-becomes-periodic = Devient périodique
kind-settles = Se stabilise
kind-gun = Canon
kind-puffer = Puffeur
kind-grows = Encore en croissance
kind-unknown = Inconnu

fate-empty = Il n'y a aucune cellule vivante.
fate-dies = Il ne reste aucune cellule à la génération { $generation }.
fate-still-life = Le motif ne change jamais.
fate-oscillator = Le motif revient avec une période de { $period }.
fate-spaceship = Le motif revient avec une période de { $period }, décalé de { $move }.
fate-becomes-still = À partir de la génération { $generation }, le motif a { fate-cells } et ne change plus.
fate-becomes-periodic = À partir de la génération { $generation }, où il a { fate-cells }, le motif se répète avec une période de { $period }.
fate-becomes-moving = À partir de la génération { $generation }, où il a { fate-cells }, le motif revient avec une période de { $period }, décalé de { $move }.
fate-settles = À partir de la génération { $generation }, où il a { fate-cells }, le motif est fait d'objets qui ne se rencontrent plus.
fate-scatters = Le motif est déjà fait d'objets qui ne se rencontrent jamais.
fate-gun = Le motif reste sur place et tire sans fin, avec une période de { $period }.
fate-puffer = Le motif laisse une traînée, et revient avec une période de { $period }, décalé de { $move }.
fate-grows = On a vu le motif croître jusqu'à la génération { $generation }, où il a { fate-cells }. La suite n'est pas démontrée.
fate-unknown = On n'a pas vu le motif se stabiliser jusqu'à la génération { $generation }, où il a { fate-cells }. La suite n'est pas démontrée.
fate-speed = { $story } Sa vitesse est { $speed }.
fate-cells = { $population } { $population ->
    [one] cellule
   *[other] cellules
}

move-left = { move-cells } vers la gauche
move-right = { move-cells } vers la droite
move-up = { move-cells } vers le haut
move-down = { move-cells } vers le bas
move-both = { $across } et { $along }
move-cells = { $count } { $count ->
    [one] case
   *[other] cases
}

speed-diagonal = { $speed } en diagonale
figure-box = Boîte englobante { $size }
figure-envelope = { $size } sur toutes les phases
figure-heat = chaleur { $heat }
figure-apgcode = apgcode { $code }

## What is a world made of?

census-world = Génération { $generation } : { fate-cells } ({ $scope })
census-objects = { $objects ->
    [0] Aucun objet n'a été trouvé.
    [one] 1 objet.
   *[other] { $objects } objets de { $kinds } { $kinds ->
        [one] sorte
       *[other] sortes
    }.
}
census-all-settled = Chaque cellule vivante appartient à un objet.
census-unsettled = { $count } { $count ->
    [one] cellule n'appartient
   *[other] cellules n'appartiennent
} à aucun objet stabilisé : { $share } de la population.
census-unexamined = { $count } { $count ->
    [one] cellule n'a pas été examinée
   *[other] cellules n'ont pas été examinées
} : { $share } de la population.
census-b0 = Sous une règle avec B0, le fond est vivant lui aussi : rien ne s'en détache comme un objet.
census-let-settle = Pour laisser d'abord le monde se calmer, ajoutez --generations 10000.
census-others = { $count ->
    [one] { $count } autre sorte
   *[other] { $count } autres sortes
}
nature-still-life = stable
nature-oscillator = oscillateur, période { $period }
nature-spaceship = vaisseau, { $speed }

## Objects that the library does not hold

object-long-boat = Long bateau
object-long-snake = Long serpent
object-long-barge = Longue barge
object-long-ship = Long navire
object-mango = Mangue
object-shillelagh = Gourdin
object-tub-with-tail = Baquet à queue
object-canoe = Canoë
object-very-long-boat = Très long bateau
object-integral-sign = Signe intégral
object-hat = Chapeau
object-boat-tie = Bateaux noués
object-ship-tie = Navires noués
object-half-bakery = Demi-boulangerie
object-paperclip = Trombone
object-big-s = Grand S
object-bi-pond = Double mare
object-titled = { $title }
object-edge-bound = Tenu par les bords
object-still-life = Objet stable { $code }
object-oscillator = Oscillateur { $code }
object-spaceship = Vaisseau { $code }

## Lists of patterns

groups-count = { $count } { $count ->
    [one] groupe
   *[other] groupes
} de { $cells } { $cells ->
    [one] cellule
   *[other] cellules qui se touchent
}, à rotation et symétrie près
still-lifes-count = { $count } { $count ->
    [one] état stable
   *[other] états stables
}
still-lifes-none = Aucun de ces états n'est stable, sauf la grille vide.
predecessors-count = { $count } { $count ->
    [one] prédécesseur
   *[other] prédécesseurs
}
predecessors-none = Il n'en existe aucun dans ces limites : la recherche est complète.
listing-all = { $found } en tout.
listing-smallest = { $found }, parmi les plus petits. Il y en a d'autres.
listing-sample = { $found }, parmi les plus petits trouvés. Il y en a d'autres, peut-être plus petits.
listing-gave-up = Recherche abandonnée après { $found }. Il peut y en avoir d'autres.
listing-gave-up-empty = Recherche abandonnée sans rien trouver. Il peut en exister malgré tout.

scope-open = { $rule }, plan infini
scope-dead = { $rule }, grille { $size } à bords morts
scope-torus = { $rule }, grille { $size } à bords reliés
scope-margin = { $scope }, marge de { $margin }
scope-max-cells = { $scope }, population de { $count } au plus
scope-merged = { $scope }, à position, rotation et symétrie près

## Which rule?

rule-birth = Naissance. Chiffres obligatoires : { $required }. Interdits : { $forbidden }. Au choix : { $free }.
rule-survival = Survie. Chiffres obligatoires : { $required }. Interdits : { $forbidden }. Au choix : { $free }.
rule-no-digits = aucun
rule-count = { $count ->
    [one] Une seule règle convient : { $rule }.
   *[other] { $count } règles conviennent. La plus proche du jeu de la vie est { $rule }.
}
rule-none = Aucune règle ne convient, car deux cellules se contredisent.
witness-stays-dead = { $square } est morte, { live-neighbours }, et reste morte.
witness-is-born = { $square } est morte, { live-neighbours }, et naît.
witness-dies = { $square } est vivante, { live-neighbours }, et meurt.
witness-survives = { $square } est vivante, { live-neighbours }, et survit.
live-neighbours = { $count ->
    [0] n'a aucune voisine vivante
    [one] a 1 voisine vivante
   *[other] a { $count } voisines vivantes
}

## Is Life special?

outcome-dies = Meurt
outcome-dies-meaning = Il ne reste aucune cellule
outcome-fills = Se remplit
outcome-fills-meaning = Toutes les cellules sont vivantes
outcome-freezes = Se fige
outcome-freezes-meaning = Immobile, ou oscille sur place
outcome-flashes = Clignote
outcome-flashes-meaning = La plupart des cellules alternent
outcome-lively = S'anime
outcome-lively-meaning = Une partie bouge, le reste est calme
outcome-boils = Bouillonne
outcome-boils-meaning = Tout change, partout
atlas-title = L'atlas des { $count } règles
atlas-experiment = Une même soupe sous chaque règle B/S : tore de { $size }, densité { $density }, graine { $seed }, génération { $generation }
atlas-soup = La soupe
atlas-life = Jeu de la vie, B3/S23
atlas-digits = B3 signifie qu'une cellule morte qui a 3 voisines vivantes naît, et S2 qu'une cellule vivante qui en a 2 survit.
atlas-layout = Chaque case est une règle. Les barres montrent ses chiffres, et deux cases voisines ne diffèrent que par un seul.
atlas-shades = Un monde figé est d'autant plus clair qu'il est plein. Un monde qui bouillonne est d'autant plus sombre qu'il change.

## Progress

progress-generations = générations
progress-groups = groupes
progress-found = trouvés
progress-cells = cellules
progress-rules = règles
