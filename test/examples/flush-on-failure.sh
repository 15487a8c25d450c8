# When a step fails, act closes its terminal at once, and can lose the last lines that the step printed.
# Every bash under act reads this file first. If it then fails, it names a file and waits until act.mjs, which sees
# that line after all the others, has deleted the file.
wait_until_output_is_read() {
  if [ $? -ne 0 ] && [ -t 1 ]; then
    local file
    file=$(mktemp "$FLUSH_FOLDER/XXXXXXXX")
    printf '\nflush:%s\n' "${file##*/}"
    while [ -e "$file" ]; do sleep 0.05; done
  fi
}
trap wait_until_output_is_read EXIT
