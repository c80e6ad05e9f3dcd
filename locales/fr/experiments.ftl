## Le panneau des expériences

tab-lab = Labo
tab-lab-tip = Expériences : un monde jumeau, des règles côte à côte, l'atlas de toutes les règles, et un recensement
heading-lab = Expériences
experiment-end = Arrêter
experiment-end-help = Arrêter le jumeau ou la comparaison
experiment-replaced = Un jumeau et des règles côte à côte ne vont pas ensemble, donc l'autre expérience s'est arrêtée.
command-needs-fork = Une commande commence son expérience là où commence son monde. Allez à la génération où l'expérience a commencé, enregistrez-y le monde, puis recopiez la commande.

## Le jumeau

lab-twin = Une cellule compte-t-elle ?
twin-pick = Inverser une cellule d'un jumeau
twin-pick-tip = Faire tourner un second monde, qui diffère d'une seule cellule
twin-note = Un monde jumeau tourne à côté de celui-ci, avec une cellule inversée. Les cellules où ils diffèrent s'allument.
twin-picking = Cliquez sur la cellule qui doit différer dans le jumeau. Près de cellules vivantes, elle a plus de chances.
twin-origin = La cellule { $cell } a été inversée à la génération { $generation }.
twin-outside = La cellule du jumeau est hors de la grille. Appuyez sur Z, et cliquez sur une autre.
twin-differing = { $count ->
    [0] Aucune cellule ne diffère
    [one] 1 cellule diffère
   *[other] { $count } cellules diffèrent
}
twin-too-large = Trop de cellules à comparer
twin-generations = générations
twin-ended = Le jumeau s'est arrêté. { $reason }

## Des règles côte à côte

lab-compare = Côte à côte
compare-field = Une règle à comparer
compare-add = Ajouter une règle
compare-remove = Retirer { $rule }
compare-note = Le même départ sous quatre règles au plus. En ajouter une ramène au début.
compare-ended = { $rule } ne peut pas être montrée à côté de ce monde. { $reason }

## Le recensement

lab-census = De quoi est-ce fait ?
census-take = Compter les objets
census-take-tip = Nommer et compter chaque objet du monde
census-later = +{ $count } d'abord
census-later-tip = Laisser le monde se calmer pendant { $count } générations, puis compter
census-note = Une soupe qui s'est calmée n'est presque plus faite que de quelques sortes d'objets.
census-counting = Comptage…
census-of = Génération { $generation } : { $text }
census-rarest = Aller au plus rare
census-fly = Aller au suivant
census-light-unsettled = Cellules agitées
census-too-large = Ce monde est trop grand pour un recensement, qui accepte { $limit } cellules vivantes au plus, pas trop dispersées. Choisissez une grille plus petite, ou laissez-le se calmer davantage.

## L'atlas des règles

lab-atlas = Le jeu de la vie est-il à part ?
atlas-open = Atlas des règles
atlas-open-tip = La carte de ce que chacune des 262 144 règles fait d'une même soupe
surprise = Surprise
surprise-tip = Ouvrir au hasard une règle qui ne meurt ni ne bout
atlas-map = La carte de toutes les règles
atlas-find-life = Jeu de la vie
atlas-running = { $count } règles déjà essayées…
atlas-run-rule = Ouvrir cette règle
atlas-walk = Aller à { $rule }
atlas-how = Chaque case est une règle, qui diffère d'un seul chiffre de ses quatre voisines. Zoomez pour les voir vivre. Cliquez sur l'une d'elles pour l'ouvrir, ou promenez-vous avec les flèches.
