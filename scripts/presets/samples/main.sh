read -r name
echo "hello $name" | tee note.txt | sort | tail -n 1 >/dev/null
mkdir -p a/b && cp note.txt a/b/ && tar cf a.tar a && rm -r a && tar xf a.tar && ln -s a/b/note.txt link
sleep 0.01 &
wait
timeout 5 cat link
