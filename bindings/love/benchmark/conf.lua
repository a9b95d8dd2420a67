function love.conf(config)
  config.window, config.modules.audio, config.modules.graphics = nil, false, false
end
