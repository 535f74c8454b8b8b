# Compiled into the program, as @a3mark, @wave and so on.
examples = files(
  'a3mark.lua',
)
