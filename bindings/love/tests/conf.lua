function love.conf(config)
  config.identity, config.modules.audio = "carom-tests", false
end

function love.errorhandler(message)
  print(debug.traceback(message))
  os.exit(1)
end
