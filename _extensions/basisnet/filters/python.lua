-- Calls a step of the basisnet package, in the Python that Quarto itself uses.

local scripts = require("scripts")

local python = {}

-- Returns the step's answer. On a host without the package, it warns and returns nil.
function python.call(step, request)
  local answer = scripts.run(quarto.utils.resolve_path("../run.py"), { step = step, request = request })
  if not answer then
    quarto.log.warning("The basisnet extension found no Python, so this page's cells cannot run in the browser.")
  end
  return answer and answer.result
end

return python
