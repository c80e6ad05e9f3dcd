## Expériences : le jumeau, la comparaison de règles, le recensement et l’atlas.
