start: |
  mkdir -p "$DATA_DIR/catalog"
  exec "$NODE" core-daemon.fixture.ts
create: |
  folder=$(mktemp -d "$DATA_DIR/catalog/XXXXXXXX")
  printf %s "$SOURCE_TYPE" > "$folder/source"
  printf %s "$WORKSPACE" > "$folder/workspace"
  basename "$folder"
bind: |
  mkdir -p "$DATA_DIR/catalog/$SESSION_ID/prs"
  printf %s "$PR_NUMBER $PR_URL" > "$DATA_DIR/catalog/$SESSION_ID/prs/$(echo "$PR_URL" | tr / _)"
unbind: rm "$DATA_DIR/catalog/$SESSION_ID/prs/$(echo "$PR_URL" | tr / _)"
archive: touch "$DATA_DIR/catalog/$SESSION_ID/archived"
breakCatalog: mv "$DATA_DIR/catalog" "$DATA_DIR/away"
healCatalog: mv "$DATA_DIR/away" "$DATA_DIR/catalog"
