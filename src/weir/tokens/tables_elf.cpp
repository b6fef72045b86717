// Embeds the generator's output as `weir_token_tables`.
asm(R"(
  .section .rodata.weir_token_tables, "a"
  .balign 64
  .globl weir_token_tables
  .hidden weir_token_tables
weir_token_tables:
  .incbin ")" WEIR_TOKEN_TABLES R"("
  .previous
)");
