# Runs a workspace's program, which is saved in /tmp, as if it were in its working directory.
saved = ENV.fetch('HARDWALL_SOURCE')
source = File.read(saved, encoding: 'UTF-8')
$0 = File.basename(saved)

# Ruby defines DATA only for a file that it opens itself.
if (data = source.b.match(/^__END__$\n?/))
  DATA = File.open(saved)
  DATA.seek(data.end(0))
end
# This lets an error's message quote the line.
RubyVM.keep_script_lines = true if RubyVM.respond_to?(:keep_script_lines=)

begin
  program = RubyVM::InstructionSequence.compile(source, $0, File.expand_path($0))
rescue SyntaxError
  # Ruby then reports the error in its usual form.
  exec(RbConfig.ruby, saved)
end

begin
  program.eval
rescue Exception => error
  link = error
  while link
    link.backtrace&.reject! { |frame| frame.start_with?(__FILE__) }
    link = link.cause
  end
  raise
end
