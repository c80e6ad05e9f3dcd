
## Shared by the panels

classroom-more = { $name } : une de plus
classroom-fewer = { $name } : une de moins
classroom-grid = Grille
classroom-columns = Colonnes
classroom-rows = Lignes
classroom-wraps = Bords reliés
classroom-clear = Tout effacer
classroom-merge = Regrouper les symétriques
classroom-stop = Arrêter
classroom-card = Motif { $number } : { $about }
classroom-page = Page { $page } sur { $pages }
classroom-first-page = Première page
classroom-previous-page = Page précédente
classroom-next-page = Page suivante
classroom-last-page = Dernière page
classroom-refused = C'est impossible : { $reason }.
classroom-refused-b0 = Avec la règle { $rule }, le vide prend vie et remplirait aussitôt le plan infini. Prenez une grille bornée, ou une autre règle.
classroom-refused-cells = Il y a trop de cellules vivantes pour les analyser. Sélectionnez une partie de la grille.
classroom-refused-area = { $width } × { $height } cases, c'est trop pour cette recherche : le maximum est de { $most }. Sélectionnez une partie plus petite, ou cherchez dans une marge plus étroite.
classroom-refused-empty = Il n'y a aucune cellule vivante. Dessinez d'abord un motif.

## The lesson view

tab-classroom = Classe
tab-classroom-tip = La leçon, et ce que devient un motif
heading-classroom = En classe
lesson-open = Ouvrir la leçon
lesson-open-tip = Une petite grille en plein écran, qui explique pourquoi chaque cellule vit ou meurt
lesson-leave = Retour
lesson-leave-tip = Retour à l'atelier. La leçon reste telle quelle (Échap)
lesson-observe = Observer
lesson-predict = Prévoir
lesson-hint = Cliquez sur une case pour lui donner vie.
    Pointez-en une pour voir ce qui lui arrive.
lesson-predict-hint = Dessinez la génération suivante sur la seconde grille, puis vérifiez.
lesson-generation = Génération { $number }
lesson-changed = Génération { $number }, modifiée
lesson-start-here = Partir d'ici
lesson-start-here-tip = Faire de cette grille la génération 0
lesson-next = Avancer (N)
lesson-back = Reculer (B)
lesson-restart = Génération 0
lesson-counts = Voisines vivantes
lesson-marks = Naissance, survie et mort
lesson-marks-tip = Une lettre sur chaque cellule dit ce qui lui arrive. Dans une prévision, elles s'affichent après la vérification
lesson-mark-birth = N
lesson-mark-survival = S
lesson-mark-death = M
lesson-legend-birth = { $letter } : naissance
lesson-legend-survival = { $letter } : survie
lesson-legend-death = { $letter } : mort
lesson-draw = Dessiner
lesson-draw-tip = Un clic change une cellule, tout comme les flèches et Entrée
lesson-point = Montrer
lesson-point-tip = Un clic désigne une cellule sans rien changer, pour un écran tactile ou un tableau interactif
lesson-rule = Règle { $rule }
lesson-born-with = Naît avec
lesson-survives-with = Survit avec
lesson-guess = Votre prévision
lesson-check = Vérifier
lesson-copy = Partir d'une copie
lesson-answer = Voir la réponse
lesson-hide-answer = La cacher
lesson-the-answer = La réponse
lesson-answer-alone = Voici la génération { $number }.
lesson-answer-verdict = { $count ->
    [0] Votre prévision était la même.
    [one] Votre prévision diffère par 1 case : { $names }.
   *[other] Votre prévision diffère par { $count } cases : { $names }.
}
lesson-verdict = { $count ->
    [0] Toutes les cases sont justes !
    [one] 1 case est fausse : { $names }.
   *[other] { $count } cases sont fausses : { $names }.
}
lesson-worksheet = Fiche à imprimer
lesson-grids = Générations
lesson-with-answers = Avec le corrigé
lesson-save = Enregistrer en PNG
lesson-worksheet-file = fiche
lesson-answers-file = corrige
lesson-exercise = Fichier d'exercice
lesson-save-grid = Enregistrer la grille
lesson-exercise-file = exercice
lesson-no-dialog = Ce bureau n'a pas de sélecteur de fichiers. Déposez le fichier sur la fenêtre.
lesson-workbench = Atelier
lesson-take = Reprendre ses cellules
lesson-take-tip = Celles de sa sélection, ou sinon de toute sa grille
lesson-send = Y envoyer cette grille
lesson-send-open = L'y envoyer, sans bords
lesson-instruction = Dessinez chaque génération. Voisines pour naître : { $birth }. Pour survivre : { $survival }.
lesson-needs-room = Ce motif déborde de la grille de la leçon : il s'est ouvert sur le plan infini. Maj+L ramène à la leçon.
lesson-too-large = Ce motif ne tient pas dans la leçon, dont la grille a au plus { $most } × { $most } cases. Sélectionnez-en une partie.

lesson-neighbours = { $count ->
    [0] { $square } n'a aucune voisine.
    [one] { $square } a 1 voisine : { $names }.
   *[other] { $square } a { $count } voisines : { $names }.
}
lesson-or = { $first } ou { $last }
lesson-birth = { $square } est morte et { live-neighbours }, donc elle naît.
lesson-survival = { $square } est vivante et { live-neighbours }, donc elle survit.
lesson-stays-dead = { $square } est morte et { live-neighbours }, donc elle reste morte : il en faut exactement { $needed } pour naître.
lesson-never-born = { $square } reste morte : avec cette règle, aucune cellule ne naît.
lesson-isolation = { $square } est vivante et { live-neighbours }, donc elle meurt d'isolement : il lui en faut { $needed }.
lesson-overcrowding = { $square } est vivante et { live-neighbours }, donc elle meurt de surpopulation : il lui en faut { $needed }.
lesson-other-death = { $square } est vivante et { live-neighbours }, donc elle meurt : il lui en faut { $needed }.
lesson-never-survives = { $square } meurt : avec cette règle, aucune cellule ne survit.

## The questions

identify-title = Que devient-il ?
identify-open = Ignorer les bords
identify-world = Analyser la grille
identify-selection = Analyser la sélection
identify-others = { $count ->
    [one] Et 1 autre sorte.
   *[other] Et { $count } autres sortes.
}
identify-pointer = Nommer l'objet sous le pointeur

gallery-title = Petits motifs
gallery-groups = Groupes de cellules en contact
gallery-still-lifes = États stables d'une grille
gallery-cells = Cellules
gallery-list = Tout énumérer

backwards-title = À rebours
backwards-grid = États de toute la grille
backwards-plane = Dans une marge, sans bords
backwards-target = Ce qui mène à { $count ->
    [one] cette cellule
   *[other] ces { $count } cellules
} :
backwards-margin = Marge
backwards-limit-cells = Limiter le nombre de cellules
backwards-max-cells = Au plus
backwards-results = Résultats à garder
backwards-many = Beaucoup
backwards-world = Chercher les prédécesseurs
backwards-selection = Prédécesseurs de la sélection

infer-title = Quelle règle ?
infer-hint = Dessinez une grille avant et après une étape, et voyez quelles règles conviennent.
infer-before = Avant
infer-after = Après
infer-use = Adopter { $rule }
infer-step = Remplir selon { $rule }

## Sharing the lesson

share-open = Partager
share-open-tip = Un lien et un code QR qui ouvrent cet onglet, cette grille et cette règle
share-hint = Le lien ouvre « { $tab } » avec cette grille et cette règle, en français. Il ne contient pas votre prévision.
share-address = Adresse de la page
share-address-hint = https://…
share-needs-address = Tapez l'adresse à laquelle votre classe ouvre la page web de Lifescope. Elle sera retenue.
share-bad-address = Une adresse commence par https:// ou http://, et n'a pas d'espace. Copiez-la depuis la barre d'adresse du navigateur.
share-local-address = Cette adresse ne marche que sur cet ordinateur. Pour un téléphone, tapez celle qu'utilise votre classe.
share-too-long = Ces grilles sont trop nombreuses pour un lien. Gardez moins de générations.
share-too-long-for-code = Ce lien est trop long pour un code QR. Copiez-le, ou gardez moins de générations.
share-copy = Copier le lien
share-copied = Le lien est copié.
share-save = Enregistrer le code QR
share-file = code-qr
share-code = Code QR
share-no-code = Le code à scanner s'affichera ici.
share-done = Revenir à la grille
share-earlier = Mon travail d'avant
share-earlier-tip = Retrouver ce que contenait la leçon avant l'ouverture d'un lien. Ce qu'elle contient maintenant est gardé aussi

## Checking a program

program-title = Tester mon programme
program-hint = Collez au moins deux générations affichées par votre programme, ou dessinez-les ici.
program-field = Les grilles de votre programme
program-example = Génération 0
    0 0 0
    1 1 1
    0 0 0
    Génération 1 …
program-shown = Étape
program-add = Ajouter une génération
program-remove = Retirer la dernière
program-too-large = Ici, une grille a au plus { $most } × { $most } cases. Affichez-en une plus petite, ou utilisez la commande « lifescope check ».
program-unreadable = Les grilles sont illisibles : { $cause }.
program-first-mistake = Voir la première erreur

diagnosis-one-grid = Il n'y a qu'une grille. Donnez au moins deux générations, séparées par une ligne vide ou par un titre comme « Génération 1 ».
diagnosis-no-grid = Le motif { $grid } ne dit pas où sont ses cellules dans la grille. Écrivez toutes les lignes, avec un point par cellule morte.
diagnosis-sizes = La grille { $grid } fait { $size }, et la première { $first }. Écrivez toutes les lignes et toutes les colonnes, même mortes.
diagnosis-too-much = C'est trop long à vérifier : les cases d'une grille multipliées par les générations ne doivent pas dépasser { $most }. Donnez moins de générations, ou une grille plus petite.
diagnosis-right = Toutes les cases sont justes, de la génération { $first } à la génération { $last }.
diagnosis-step-right = La génération { $generation } découle bien de la grille précédente.
diagnosis-wrong = La génération { $generation } a { $count ->
    [one] 1 case fausse :
   *[other] { $count } cases fausses. La première :
} { $cell }.
diagnosis-should-live = { $square } devrait être vivante
diagnosis-should-be-dead = { $square } devrait être morte
diagnosis-failed = la génération { $generation } est fausse
diagnosis-expected = Attendu
diagnosis-yours = Obtenu
diagnosis-computed = La génération { $generation } manque à vos grilles : elle a été calculée à partir de la précédente.
diagnosis-live-neighbours = Ses voisines vivantes : { $names }.
diagnosis-edges-guessed = Ce sont les bords qui conviennent le mieux à vos grilles.
diagnosis-too-simple = Un programme qui fait une erreur courante pourrait aussi afficher ces grilles. Pour en avoir le cœur net, essayez une grille au hasard, avec des cellules vivantes sur les bords.
diagnosis-too-long = Ces grilles sont trop grandes, ou séparées par trop de générations, pour essayer toutes les erreurs courantes. Affichez chaque génération d'une petite grille tirée au hasard.
diagnosis-causes = { $count ->
    [0] Aucune erreur courante ne donne toutes ces grilles. Affichez le nombre de voisines que votre programme compte pour cette cellule.
    [one] Cette erreur donne exactement vos grilles :
   *[other] Chacune de ces erreurs donne exactement vos grilles. Une grille au hasard les départagerait :
}
diagnosis-two-faults = { $first } Et en plus : { $second }
fault-in-place = Votre programme modifie la grille sur place : une cellule voit donc des voisines qui ont déjà changé. Écrivez la nouvelle génération dans une seconde grille.
fault-counts-itself = Votre programme compte la cellule parmi ses propres voisines. Écartez le décalage (0, 0).
fault-some-edges-dead = Votre programme passe de l'autre côté à certains bords seulement : { $sides }. En Python, l'indice −1 lit le dernier élément, sans erreur. Vérifiez les quatre bornes avant de lire une voisine.
fault-some-edges-torus = Votre programme ne passe pas de l'autre côté à certains bords : { $sides }. Prenez les deux indices modulo la taille. En C ou en Java, ajoutez d'abord la taille.
fault-other-edges-dead = Les bords de votre programme sont reliés, alors qu'ils devraient être morts. Si c'est voulu, refaites le test avec des bords reliés.
fault-other-edges-torus = Les bords de votre programme sont morts, alors qu'ils devraient être reliés. Si c'est voulu, refaites le test avec des bords morts.
fault-side-left = à gauche
fault-side-top = en haut
fault-side-right = à droite
fault-side-bottom = en bas
fault-rows-run-on = Dans votre programme, la fin d'une ligne touche le début de la suivante. Vérifiez la colonne avant de calculer l'indice dans la liste.
fault-clamped-edges = Au-delà du bord, votre programme relit la cellule la plus proche, et la compte donc deux fois. Ne ramenez pas les indices sur le bord.
fault-misses-first = Votre programme ne voit aucune voisine dans la première ligne ni dans la première colonne. L'indice 0 est dans la grille : testez 0 <= x, et non 0 < x.
fault-skips-border = Votre programme ne calcule pas les cellules du bord. Parcourez toutes les lignes et colonnes, et vérifiez les bornes pour chaque voisine.
fault-skips-last = Votre programme ne calcule ni la dernière ligne ni la dernière colonne. Ses boucles s'arrêtent un cran trop tôt.
fault-no-diagonals = Votre programme oublie les quatre voisines en diagonale. Une cellule en a huit.
fault-only-diagonals = Votre programme ne compte que les voisines en diagonale. N'écartez un décalage que si ses deux composantes valent 0.
fault-short-range = Votre programme ne voit aucune voisine à droite ni en dessous. En Python, range(-1, 1) s'arrête à 0 : écrivez range(-1, 2).
fault-misses-neighbour = Votre programme oublie la voisine { $place }.
fault-neighbour-0 = en haut à gauche
fault-neighbour-1 = du dessus
fault-neighbour-2 = en haut à droite
fault-neighbour-3 = de gauche
fault-neighbour-4 = de droite
fault-neighbour-5 = en bas à gauche
fault-neighbour-6 = du dessous
fault-neighbour-7 = en bas à droite
fault-shared-rows = Toutes les lignes de votre nouvelle grille sont une seule et même liste, comme avec [[0] * n] * n en Python. Créez une liste pour chaque ligne.
fault-never-dies = Dans votre programme, aucune cellule ne meurt jamais. En Python, « n == 2 or 3 » est toujours vrai : écrivez « n == 2 or n == 3 ». Si la nouvelle grille part d'une copie, écrivez-y aussi les cellules mortes.
fault-transposed = Votre programme échange les lignes et les colonnes. Mettez les indices dans le même ordre pour lire et pour écrire.
fault-skips-generation = Votre programme saute une génération : il fait deux étapes entre deux grilles.
fault-repeats-generation = Votre programme affiche deux fois la même grille. Remplacez l'ancienne grille par la nouvelle après chaque étape.
fault-other-rule = Votre programme suit la règle { $other }, et non { $rule }. Vérifiez ses conditions. { $cases }
fault-stays-dead = Une cellule morte qui { live-neighbours } reste morte.
fault-is-born = Une cellule morte qui { live-neighbours } naît.
fault-dies = Une cellule vivante qui { live-neighbours } meurt.
fault-survives = Une cellule vivante qui { live-neighbours } survit.
