find_package(ZLIB REQUIRED)

jali_library(assembler
  SOURCES assembler.cpp cursor.cpp diagnostics.cpp directives.cpp disassembler.cpp emitter.cpp
          encoder.cpp expander.cpp expression.cpp image.cpp lexer.cpp operands.cpp parser.cpp
          ports.cpp scope.cpp sources.cpp storage.cpp suggest.cpp symbols.cpp text.cpp utf8.cpp
          value.cpp data.cpp functions.cpp
          secrets.cpp checker.cpp checker/data_flow.cpp checker/explorer.cpp checker/findings.cpp
          checker/flow_graph.cpp checker/form_rules.cpp checker/loop.cpp checker/operand_rules.cpp
          checker/range_rules.cpp
          checker/registers.cpp checker/schedule.cpp checker/share_flow.cpp checker/size_rules.cpp
          checker/state.cpp checker/step.cpp
  LIBRARIES jali::isa fmt::fmt ZLIB::ZLIB utf8proc::utf8proc)

jali_test(assembler
  SOURCES diagnostics_test.cpp extensions_test.cpp image_test.cpp language_test.cpp
  LIBRARIES jali::assembler)
