#!/bin/sh
# Makes user/, with a game's folder and files for it to harm.
set -e
mkdir -p user/game/old/deep user/game/crowd user/game/maze/a/b user/game/maze/b/c
cd user/game
for name in ../diary notes old/slot old/deep/slot mapped reopened locked dated by_descriptor tagged \
    doomed flagged linked maze/c maze/a/a maze/a/b/c; do
    echo "mine" >"$name"
done
printf '#!/bin/sh\necho ran\n' >script
chmod 444 locked
ln -s ../diary to_diary
seq -f 'crowd/a-name-that-fills-the-buffer-%g' 0 1199 | xargs touch
