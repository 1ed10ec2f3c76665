-- Run as `nvim --clean --headless -l neovim.lua FILE SETUP`. A second Neovim is sent real keys.
local editor = vim.fn.jobstart({ vim.v.progpath, "--clean", "--headless", "--embed", "-n" }, { rpc = true })

local function value(expression)
  return vim.rpcrequest(editor, "nvim_exec_lua", "return " .. expression, {})
end

local function press(keys)
  vim.rpcrequest(editor, "nvim_input", keys)
end

local function await(expression, expected)
  local seen
  vim.wait(60000, function()
    seen = value(expression)
    return vim.deep_equal(seen, expected)
  end, 20)
  assert(vim.deep_equal(seen, expected), expression .. " is " .. vim.inspect(seen))
end

local function choose(title)
  value(([[vim.lsp.buf.code_action({ apply = true, filter = function(action)
    return action.title == %q
  end })]]):format(title))
end

local flagged = [[vim.tbl_map(function(each)
  return vim.api.nvim_buf_get_text(0, each.lnum, each.col, each.end_lnum, each.end_col, {})[1]
end, vim.diagnostic.get(0))]]
local ghost = [[vim.iter(vim.api.nvim_buf_get_extmarks(0, -1, 0, -1, { details = true })):any(function(mark)
  return vim.startswith(vim.tbl_get(mark[4], "virt_text", 1, 1) or "", "ch")
end)]]

vim.rpcrequest(editor, "nvim_cmd", { cmd = "luafile", args = { arg[2] } }, {})
vim.rpcrequest(editor, "nvim_cmd", { cmd = "edit", args = { arg[1] } }, {})
await(flagged, { "recieved", "xqzvbrk" })

press("/recieved<CR>")
await("vim.fn.expand('<cword>')", "recieved")
choose('Change "recieved" to "received"')
await(flagged, { "xqzvbrk" })

press("/xqzvbrk<CR>")
await("vim.fn.expand('<cword>')", "xqzvbrk")
choose('Add "xqzvbrk" to my words')
await(flagged, {})

press("Go<CR>😀 See you tomo<C-x><C-o>")
await("(vim.fn.complete_info().items[1] or {}).word", "tomorrow")
press("<C-n><C-y>.<CR>Thank you very mu")
await("vim.fn.getline('$')", "Thank you very mu")
await(ghost, true)
press("<Tab>")
await("vim.fn.getline('$'):sub(1, 19)", "Thank you very much")

press("<Esc>:wq<CR>")
assert(vim.fn.jobwait({ editor }, 60000)[1] == 0)
